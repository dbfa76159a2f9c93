layout(location = 0) in vec3 from;
layout(location = 1) in vec4 srgb;
layout(location = 2) in vec3 to;

uniform mat4 clip_from_ray;
uniform vec3 origin;
uniform vec2 widths; /* in metres, and the least in radians */

out vec3 point;
flat out vec4 tint;

void main() {
    float end = float(gl_VertexID >> 1), side = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec3 centre = origin + mix(from, to, end);
    vec3 along = normalize(to - from + 1e-12);
    vec3 across = normalize(cross(along, origin + from) + 1e-12);
    float half_width = srgb.a > 0.0 ? 0.5 * max(widths.x, widths.y * length(centre)) : 0.0;
    /* A slight overhang closes the notch at a bend. */
    point = centre + half_width * (side * across + (end - 0.5) * along);
    background_vertex();
    tint = linear_from_srgb(srgb);
    gl_Position = clip_from_ray * vec4(point, 1.0);
}
