//! summary  A Gaussian blur, weighted by alpha. Beyond the frame, its edge repeats.
//! example  -p blur radius=4
//! param    length radius [0, 2048] "The standard deviation, as in CSS. It spreads about three times as far."
// It is native: src/image/resample.cpp.
