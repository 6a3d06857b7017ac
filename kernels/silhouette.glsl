//! summary  The shape of an image's alpha, as an exact distance field.
//! example  -p silhouette stroke=6
//! makes    field
//! param    image from = @image "The image whose shape it is."
//! include  silhouette-options
// The distance transform is a scan and not a function of one pixel, so it is native: src/image/distance.cpp.
