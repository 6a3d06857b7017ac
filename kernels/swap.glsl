//! summary  Exchanges exact colours, all at once.
//! example  -p swap from=#7a1c2b,#c22f3c,#f2635a to=#1c2f7a,#2f62c2,#5ab0f2
//! param    palette from? "The keys. An opaque key matches at any alpha; a translucent one matches all four channels."
//! param    palette to? "A target for each key."
//! param    file map? "In place of `from` and `to`: a JSON file or image of named targets, each of which becomes a variant."
//! param    text only? "The targets of `map` to bake, separated by commas."
//! param    int tolerance = 0 [0, 255] "Levels in each channel. The nearest key wins."
//! param    choice require = none|any|all "Fails a file in which no colour matches (`any`), or one does not (`all`)."
//! include  swap-keys
vec4 apply(vec4 pixel, Params p) {
    int found = find_key(pixel, p);
    int at = 2 * max(found, 0);
    vec4 target = entry(p.keys, at + 1);
    if (!p.translucent_keys || entry(p.keys, at).a == 255.0)
        target.a *= pixel.a;
    return found < 0 ? pixel : target;
}
