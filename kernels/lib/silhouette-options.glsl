//! param float threshold = 0.5 [0, 1] "The least alpha that is inside."
//! param choice border = empty|extend|wrap "What lies beyond the frame."
