in vec2 at;
flat in vec4 tint;
flat in vec2 kind_and_pixel;

out vec4 pixel;

const float RIM = 0.13;

/* A dark rim keeps it clear against sky and sea alike. */
void main() {
    vec2 point = vec2(at.x, abs(at.y));
    float disc = 0.52 - length(point);
    float diamond = 0.7071 * (0.8 - abs(point.x) - point.y);
    float wedge = min(0.34 - dot(point, vec2(0.33, 0.944)), min(point.x + 0.8, 0.95 - point.x));
    float dart =
        min(0.44 - dot(point, vec2(0.46, 0.888)), min(0.5 + dot(point, vec2(0.9, 0.43)), 0.9 - point.y));
    float kind = kind_and_pixel.x;
    float inside = kind < 0.5 ? disc : kind < 1.5 ? diamond : kind < 2.5 ? wedge : dart;
    vec2 shares = clamp(vec2(inside, inside - RIM) / kind_and_pixel.y + 0.5, 0.0, 1.0);
    pixel = vec4(mix(vec3(0.004, 0.008, 0.016) * shares.x, tint.rgb, shares.y), shares.x);
}
