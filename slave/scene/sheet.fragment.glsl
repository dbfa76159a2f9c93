uniform mediump sampler2D atlas;
uniform vec3 atlas_scale; /* of a texel, across and down; and the field's spread, in texels */

in vec2 at;
flat in vec3 shape;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec2 dx = dFdx(at), dy = dFdy(at);
    float one_pixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
#if GLYPHS
    float inside = (textureLod(atlas, at * atlas_scale.xy, 0.0).r * 2.0 - 1.0) * atlas_scale.z + shape.x;
    /* The soft edge must end within the field, or small text would show its boxes. */
    float share = clamp(inside / min(one_pixel, 2.0 * max(atlas_scale.z - shape.x, 0.5)) + 0.5, 0.0, 1.0);
#else
    vec2 beyond = abs(at) - shape.xy + shape.z;
    float inside = shape.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    /* Less the part beyond the far side, so that a hairline is faint rather than fat. */
    float share = clamp(inside / one_pixel + 0.5, 0.0, 1.0) -
                  clamp((inside - 2.0 * min(shape.x, shape.y)) / one_pixel + 0.5, 0.0, 1.0);
#endif
    pixel = vec4(tint.rgb, 1.0) * (tint.a * share);
}
