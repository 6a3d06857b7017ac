//! summary  Builds an image from up to four independent channels.
//! example  -p silhouette as=shape -p noise as=grain -p pack r=@shape g=@grain b=@input:g
//! makes    data
//! param    channel r = 0 "The red channel."
//! param    channel g = 0 "The green channel."
//! param    channel b = 0 "The blue channel."
//! param    channel a = 1 "The alpha channel."
vec4 apply(Params p) { return vec4(p.r, p.g, p.b, p.a); }
