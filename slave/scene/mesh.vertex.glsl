layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal_and_gloss;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 srgb;

uniform mat4 clip_from_ray;
uniform mat3 rotation;
uniform vec3 origin;
uniform vec4 paint; /* replaces the model's colour where its alpha is 1 */
uniform float opacity;

invariant gl_Position; /* pieces that meet may be drawn by different variants */
out vec3 point;
out vec4 surface;
out vec4 tint;
flat out vec2 painted_and_opacity;
#if TEXTURED
out vec2 uv;
#endif

void main() {
    point = rotation * position + origin;
    surface = vec4(rotation * normal_and_gloss.xyz, normal_and_gloss.w);
    tint = linear_from_srgb(srgb);
    tint.rgb = mix(tint.rgb, paint.rgb, paint.a);
    painted_and_opacity = vec2(paint.a, opacity);
    background_vertex();
#if TEXTURED
    uv = texture_position;
#endif
    gl_Position = clip_from_ray * vec4(point, 1.0);
}
