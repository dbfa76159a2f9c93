#include "tests/cluster/caller.h"

#include <arpa/inet.h>
#include <unistd.h>

#include "tests/cluster/cluster.h"
#include "tests/support/scratch.h"

static int bound_socket(const char *host) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = {AF_INET, .sin_addr = {inet_addr(host)}};
    g_assert_true(descriptor >= 0 &&
                  bind(descriptor, (const struct sockaddr *)&address, sizeof address) == 0);
    return descriptor;
}

int caller_port(void) {
    static struct sockaddr_in address;
    if (!address.sin_port) {
        const int probe = bound_socket("127.0.0.1");
        g_assert_true(getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
        close(probe);
    }
    return ntohs(address.sin_port);
}

int caller_open(const char *from) {
    const struct sockaddr_in address = {AF_INET, htons((uint16_t)caller_port()),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int caller = bound_socket(from);
    g_assert_true(connect(caller, (const struct sockaddr *)&address, sizeof address) == 0);
    return caller;
}

void caller_say(int caller, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send(caller, text, strlen(text), 0);
}

void caller_write_show(const char *motion_keys) {
    if (!g_file_test(scratch_path("box.obj"), G_FILE_TEST_EXISTS))
        cluster_write_show("#000000");
    scratch_write("show.yaml", "bodies:\n  - {name: box, model: box.obj, up: z, motion: {%s}}\n",
                  motion_keys);
}
