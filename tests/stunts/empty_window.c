/* A slave's window and render targets with no show in them, to weigh a slave against. It takes the window's
 * width and height, the layer's width, height and samples, and 1 to draw a triangle, which has the driver
 * load its compiler. It prints a line when it is ready, and waits to be ended. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/log.h"
#include "slave/room/layer.h"
#include "slave/room/shader.h"
#include "slave/room/window.h"

enum { WIDTH = 1, HEIGHT, LAYER_WIDTH, LAYER_HEIGHT, SAMPLES, DRAWS, ARGUMENT_COUNT };

static bool stand(const int given[ARGUMENT_COUNT], error *error) {
    static shader plain = {
        .source = {.vertex = {"void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1); }"},
                   .fragment = {"out vec4 pixel; void main() { pixel = vec4(1); }"}}};
    static layer layer;
    const display_layout layout = {given[WIDTH], given[HEIGHT], 0, given[WIDTH], given[HEIGHT]};
    display *display = window_open(&(window_options){.title = "empty", .mode = WINDOW_HEADLESS}, error);
    if (!display || !display->begin(display, &layout, &(canvas){0}, error) ||
        !layer_make(&layer, given[LAYER_WIDTH], given[LAYER_HEIGHT], given[SAMPLES], GL_SRGB8_ALPHA8,
                    error) ||
        (given[DRAWS] && !shader_use(&plain, 0, error)))
        return false;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    display->blank(display);
    if (given[DRAWS])
        glDrawArrays(GL_TRIANGLES, 0, 3);
    display->finish(display, NULL, 0);
    display->swap(display);
    return true;
}

int main(int count, char **arguments) {
    if (count != ARGUMENT_COUNT)
        return 2;
    int given[ARGUMENT_COUNT] = {0};
    for (int i = 1; i < count; i++)
        given[i] = (int)strtol(arguments[i], NULL, 10);
    error error;
    if (!stand(given, &error)) {
        log_line("%s", error.message);
        return 1;
    }
    log_line("ready");
    return pause();
}
