layout(location = 0) in vec2 position;
layout(location = 1) in vec3 point;
uniform mat3 lookup_from_room;
uniform vec3 eye;
out vec3 lookup;

void main() {
    lookup = lookup_from_room * (point - eye);
    gl_Position = vec4(position, 0.0, 1.0);
}
