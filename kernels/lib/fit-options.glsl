//! param choice fit = none|stretch|tile|frame "For an image of another size: stretch it over the file, tile it, or stretch it over each frame."
