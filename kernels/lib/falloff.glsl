// 1 up to `range`, then down to 0 over `softness`. `slack` keeps a value that lies exactly at the range
// inside it, on every driver.
float within_range(float value, float range, float softness, float slack) {
    return value <= range + slack ? 1.0 : clamp(1.0 - (value - range) / max(softness, 1e-20), 0.0, 1.0);
}
