#include "tests/cluster/cable.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

static int loopback_socket(int port, bool listens) {
    const struct sockaddr_in place = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    const struct sockaddr *address = (const struct sockaddr *)&place;
    const int made = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(made, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (listens ? !bind(made, address, sizeof place) && !listen(made, 64)
                : !connect(made, address, sizeof place))
        return made;
    close(made);
    return -1;
}

int loopback_listen(int port) {
    return loopback_socket(port, true);
}

int loopback_connect(int port) {
    return loopback_socket(port, false);
}

static bool is_free(int port) {
    const int probe = loopback_listen(port);
    return probe >= 0 && close(probe) == 0;
}

/* Below the ports that the kernel gives to outgoing connections. */
int loopback_free_ports(int except) {
    for (;;) {
        const int port = 2 * g_random_int_range(5000, 16000);
        if (port != except && is_free(port) && is_free(port + 1))
            return port;
    }
}

void loopback_send(int socket, const void *bytes, size_t size) {
    send(socket, bytes, size, MSG_NOSIGNAL);
}

static void hang_up(struct pollfd ends[2]) {
    for (int i = 0; i < 2; i++) {
        if (ends[i].fd >= 0)
            close(ends[i].fd);
        ends[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
}

static void *carry(void *user) {
    cable *cable = user;
    GByteArray *records[] = {cable->from_slave, cable->from_master};
    struct pollfd ends[] = {{.fd = -1}, {.fd = -1}, {.fd = cable->listener, .events = POLLIN}};
    while (!cable->cut) {
        if (cable->unplugged) {
            g_usleep(10000);
            continue;
        }
        if (poll(ends, 3, 10) > 0 && ends[2].revents) {
            hang_up(ends);
            ends[0].fd = accept4(cable->listener, NULL, NULL, SOCK_CLOEXEC);
            ends[1].fd = loopback_connect(cable->to_port);
            records[0]->len = records[1]->len = 0;
        }
        for (int i = 0; i < 2; i++) {
            guint8 bytes[65536];
            const ssize_t size = ends[i].revents ? read(ends[i].fd, bytes, sizeof bytes) : 0;
            if (size > 0) {
                g_byte_array_append(records[i], bytes, (guint)size);
                loopback_send(ends[!i].fd, bytes, (size_t)size);
            } else if (ends[i].revents) {
                hang_up(ends);
            }
        }
    }
    hang_up(ends);
    return NULL;
}

void cable_lay(cable *cable, int from_port, int to_port) {
    *cable = (struct cable){.from_slave = g_byte_array_new(),
                            .from_master = g_byte_array_new(),
                            .listener = loopback_listen(from_port),
                            .to_port = to_port};
    g_assert_true(cable->listener >= 0);
    cable->thread = g_thread_new("cable", carry, cable);
}

void cable_cut(cable *cable) {
    cable->cut = true;
    g_thread_join(cable->thread);
    close(cable->listener);
}
