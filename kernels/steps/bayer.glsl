//! summary  The thresholds of an ordered dither.
//! reads    position
//! makes    coverage
//! input    int bits
float apply(Params p) {
    ivec2 at = ivec2(position);
    int rank = 0;
    for (int bit = 0; bit < p.bits; ++bit)
        rank = rank << 2 | ((at.x ^ at.y) >> bit & 1) << 1 | (at.y >> bit & 1);
    return (float(rank) + 0.5) / float(1 << 2 * p.bits);
}
