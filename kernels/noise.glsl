//! summary  Noise that is spread evenly over 0..1, and is the same on every driver.
//! example  -p noise scale=32 octaves=3 tile=true
//! reads    position
//! makes    coverage
//! param    length scale = 16 [0.01, 10000000] "The size of its features. White noise has one value a pixel."
//! param    int octaves = 1 [1, 12] "Layers, each half as large and half as strong as the last."
//! param    int seed = 0 "Each gives another pattern."
//! param    bool tile = false "Adjusts the scale so that the frame repeats without a seam."
//! param    choice kind = perlin|cells|white "Smooth clouds, distance to scattered points, or single pixels."

// Integer arithmetic only: hashes made of sines differ between drivers.
uint scrambled(uint x) {
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return x ^ x >> 16;
}

// Two numbers in 0..1 for a cell. A `period` of 0 is none.
vec2 random_pair(vec2 cell, vec2 period, uint seed) {
    cell -= period * floor((cell + 0.5) / max(period, 1.0));
    uint bits = scrambled(uint(int(cell.x)) * 0x9e3779b1u + scrambled(uint(int(cell.y)) + seed));
    return (vec2(ivec2(bits & 0xffffu, bits >> 16)) + 0.5) / 65536.0;
}

// The share of a bell-shaped distribution that lies below `value`, which is spread evenly over 0..1. Each
// `fit` is a least-squares fit to 200,000 samples of its distribution, and is right to within 0.01.
float share_below(float value, vec2 fit) {
    return 1.0 / (1.0 + exp(-value * (fit.x + fit.y * value * value)));
}

float slope(vec2 cell, vec2 corner, vec2 within, vec2 period, uint seed) {
    return dot(normalize(random_pair(cell + corner, period, seed) - 0.5), within - corner);
}

float perlin(vec2 at, vec2 period, uint seed) {
    vec2 cell = floor(at);
    vec2 within = at - cell;
    vec2 fade = within * within * within * (10.0 + within * (6.0 * within - 15.0));
    float top = mix(slope(cell, vec2(0, 0), within, period, seed), slope(cell, vec2(1, 0), within, period, seed), fade.x);
    float bottom = mix(slope(cell, vec2(0, 1), within, period, seed), slope(cell, vec2(1, 1), within, period, seed), fade.x);
    return share_below(mix(top, bottom, fade.y), vec2(6.906, 9.871));
}

float cells(vec2 at, vec2 period, uint seed) {
    vec2 cell = floor(at);
    float squared = 2.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 apart = vec2(x, y) + random_pair(cell + vec2(x, y), period, seed) - (at - cell);
            squared = min(squared, dot(apart, apart));
        }
    }
    // The share of the plane that is nearer than this to a point: pi r^2 at first, then fitted.
    return 1.0 - exp(-squared * (3.1416 + 3.81 * squared));
}

float apply(Params p) {
    uint seed = scrambled(uint(p.seed) + 0x632be5abu);
    if (p.kind == kind_white)
        return random_pair(floor(position), vec2(0.0), seed).x;
    vec2 period = p.tile ? max(floor(frame_size / p.scale + 0.5), 1.0) : vec2(0.0);
    vec2 at = p.tile ? position / frame_size * period : position / p.scale;
    float sum = 0.0;
    float variance = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < p.octaves; ++octave) {
        // Perlin noise is flat on its lattice, so each layer's is moved off the others' and off the pixels.
        vec2 moved = at + fract(0.3 + float(octave) * vec2(0.7549, 0.5698));
        float layer = p.kind == kind_perlin ? perlin(moved, period, seed) : cells(moved, period, seed);
        sum += strength * (layer - 0.5);
        variance += strength * strength / 12.0;
        strength /= 2.0;
        at *= 2.0;
        period *= 2.0;
        seed = scrambled(seed + 1u);
    }
    // Summing bunches values around the middle; this spreads them out again.
    return p.octaves == 1 ? sum + 0.5 : share_below(sum * inversesqrt(variance), vec2(1.32, 0.184));
}
