//! summary  Paints a colour over the image where the mask is, or without a mask everywhere.
//! example  -p box center=50%,70% size=100%,18% -p fill color=#e33c
//! param    color color "The paint."
//! input    scalar mask = 1
vec4 apply(vec4 pixel, Params p) { return paint_over(pixel, vec4(p.color.rgb, p.color.a * p.mask)); }
