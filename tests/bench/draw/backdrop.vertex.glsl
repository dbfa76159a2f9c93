layout(location = 0) in vec2 in_image;
uniform mat3 ray_from_image;
out vec3 ray;

void main() {
    ray = ray_from_image * vec3(in_image, 1.0);
    background_vertex();
    gl_Position = vec4(2.0 * in_image - 1.0, 0.0, 1.0);
}
