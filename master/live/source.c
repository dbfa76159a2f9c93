#include "master/live/source.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"

#define READ_SIZE ((size_t)64 << 10)
#define BUFFER_SIZE (TABLE_LINE_LIMIT + READ_SIZE)
#define SOCKET_BUFFER_SIZE (4 << 20) /* holds what comes while the master is busy, if the system allows */
#define MARK_SIZE 256

struct source {
    source_kind kind;
    char *name;
    int descriptor; /* -1 for a file that is not there yet, and for input that has ended */
    bool is_packed;
    GPtrArray *senders;
    struct sockaddr_storage judged; /* the last sender, and whether it is allowed */
    bool is_allowed;
    char sender[INET6_ADDRSTRLEN];

    char *buffer;
    size_t start, end; /* of what is not yet delivered */
    bool is_skipping;  /* to the end of a line that is too long */
    double arrived_s;

    off_t offset;
    char mark[MARK_SIZE]; /* the bytes before `offset` */
    size_t mark_size;
};

static bool bind_port(source *source, const show_motion *keys, error *error) {
    g_autoptr(GInetSocketAddress) address = live_address(keys);
    struct sockaddr_storage native;
    g_socket_address_to_native(G_SOCKET_ADDRESS(address), &native, sizeof native, NULL);
    const int port = source->descriptor =
        socket(native.ss_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(port, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER_SIZE}, sizeof(int));
    setsockopt(port, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    if (native.ss_family == AF_INET6)
        setsockopt(port, IPPROTO_IPV6, IPV6_V6ONLY, &(int){1}, sizeof(int));
    if (port >= 0 && bind(port, (struct sockaddr *)&native, sizeof native) == 0)
        return true;
    return fail_at_key(error, keys, listen, "cannot listen at %s: %s; %s", source->name, g_strerror(errno),
                       errno == EADDRINUSE
                           ? "stop the program that has this port, or choose another"
                           : "write one of this machine's own addresses, and a port above 1023");
}

source *source_open(const show_motion *keys, error *error) {
    source *source = allocate(1, sizeof *source);
    *source = (struct source){live_source_kind(keys), live_source_name(keys), .descriptor = -1,
                              .buffer = allocate(BUFFER_SIZE + 1, 1)};
    source_adopt(source, keys);
    bool is_open = source->kind != SOURCE_UDP || bind_port(source, keys, error);
    if (source->kind == SOURCE_STDIN) {
        source->descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
        is_open =
            !isatty(STDIN_FILENO) ||
            fail_at_key(error, keys, listen,
                        "standard input is the terminal; pipe the rows in, as in `simulator | cyclorama "
                        "run SHOW`");
    }
    if (source->kind == SOURCE_FILE &&
        (g_str_has_suffix(source->name, ".gz") || g_str_has_suffix(source->name, ".outb") ||
         g_file_test(source->name, G_FILE_TEST_IS_DIR)))
        is_open =
            fail_at_key(error, keys, follow, "`follow` takes one plain text file; name the one that grows");
    if (!is_open)
        g_clear_pointer(&source, source_close);
    return source;
}

static void hang_up(source *source) {
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
}

void source_close(source *source) {
    hang_up(source);
    g_ptr_array_unref(source->senders);
    g_free(source->name);
    free(source->buffer), free(source);
}

static void rewind_file(source *source) {
    hang_up(source);
    source->start = source->end = source->mark_size = 0;
    source->offset = 0, source->is_skipping = false;
}

void source_adopt(source *source, const show_motion *keys) {
    g_clear_pointer(&source->senders, g_ptr_array_unref);
    source->senders = live_senders(keys);
    source->judged = (struct sockaddr_storage){0};
    source->is_packed = keys->packed.count;
    if (source->kind == SOURCE_FILE)
        rewind_file(source);
}

static void judge(source *source, struct sockaddr_storage *from) {
    ((struct sockaddr_in *)from)->sin_port = 0; /* where IPv6 has it too */
    if (memcmp(from, &source->judged, sizeof(struct sockaddr_in6)) == 0)
        return;
    source->judged = *from;
    g_autoptr(GSocketAddress) address = g_socket_address_new_from_native(from, sizeof *from);
    GInetAddress *host = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address));
    g_autofree char *text = g_inet_address_to_string(host);
    g_strlcpy(source->sender, text, sizeof source->sender);
    source->is_allowed = !source->senders->len;
    for (guint i = 0; i < source->senders->len; i++)
        source->is_allowed |= g_inet_address_mask_matches(source->senders->pdata[i], host);
}

/* The kernel's stamp is by the calendar's clock, so it serves only to tell how long the datagram has waited.
 */
static double waited_s(struct msghdr *header) {
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    struct timespec stamp;
    if (!control || control->cmsg_type != SCM_TIMESTAMPNS)
        return 0;
    memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
    const int64_t waited_us = g_get_real_time() - stamp.tv_sec * G_USEC_PER_SEC - stamp.tv_nsec / NS_PER_US;
    return (double)CLAMP(waited_us, 0, G_USEC_PER_SEC) / G_USEC_PER_SEC;
}

static source_event receive(source *source, delivery *delivery) {
    struct sockaddr_storage from = {0};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr header = {
        &from, sizeof from, &(struct iovec){source->buffer, READ_SIZE}, 1, control, sizeof control, 0};
    const ssize_t received = recvmsg(source->descriptor, &header, 0);
    if (received < 0)
        return SOURCE_IDLE;
    judge(source, &from);
    if (!source->is_allowed) {
        delivery->bytes = (cell){source->sender, strlen(source->sender)};
        return SOURCE_STRANGER;
    }
    source->arrived_s = MAX(source->arrived_s, clock_now_s() - waited_s(&header));

    char *text = source->buffer;
    size_t size = (size_t)received;
    while (!source->is_packed && size && !text[size - 1])
        size--;
    text[size] = '\0';
    const bool is_one_object = *text == '{' && !strstr(text, "\n{");
    if (source->is_packed || is_one_object || !size) {
        *delivery = (struct delivery){{text, size}, source->is_packed, source->arrived_s};
        return SOURCE_MESSAGE;
    }
    source->start = 0, source->end = size + (text[size - 1] != '\n');
    text[source->end - 1] = '\n', text[source->end] = '\0';
    return SOURCE_BUSY;
}

/* A solver that starts again may have written past the old end already, so the size alone does not tell. */
static bool is_replaced(const source *source) {
    struct stat named, held;
    char bytes[MARK_SIZE];
    const size_t size = source->mark_size;
    if (stat(source->name, &named) == 0 && fstat(source->descriptor, &held) == 0 &&
        named.st_ino != held.st_ino)
        return true;
    return size && (pread(source->descriptor, bytes, size, source->offset - (off_t)size) != (ssize_t)size ||
                    memcmp(bytes, source->mark, size) != 0);
}

static source_event read_stream(source *source) {
    const bool is_file = source->kind == SOURCE_FILE;
    if (is_file && source->descriptor < 0)
        source->descriptor = open(source->name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (source->descriptor < 0 || poll(&(struct pollfd){source->descriptor, POLLIN, 0}, 1, 0) <= 0)
        return SOURCE_IDLE;
    if (is_file && is_replaced(source)) {
        rewind_file(source);
        return SOURCE_REPLACED;
    }
    source->end -= source->start;
    memmove(source->buffer, source->buffer + source->start, source->end);
    source->start = 0;
    char *added = source->buffer + source->end;
    const ssize_t size = read(source->descriptor, added, READ_SIZE);
    added[MAX(size, 0)] = '\0';
    if (size <= 0 && (is_file || (size < 0 && (errno == EAGAIN || errno == EINTR))))
        return SOURCE_IDLE;
    if (size <= 0 && source->end) {
        source->end = 0;
        return SOURCE_UNFINISHED;
    }
    if (size <= 0) {
        hang_up(source);
        return SOURCE_ENDED;
    }

    if (!source->offset && g_str_has_prefix(added, "\ufeff"))
        source->start = strlen("\ufeff");
    source->end += (size_t)size, source->offset += size;
    source->arrived_s = clock_now_s();
    const bool can_seek = is_file && lseek(source->descriptor, 0, SEEK_CUR) >= 0;
    source->mark_size = can_seek ? MIN((size_t)size, MARK_SIZE) : 0;
    memcpy(source->mark, added + size - source->mark_size, source->mark_size);
    return SOURCE_BUSY;
}

source_event source_next(source *source, delivery *delivery) {
    char *line = source->buffer + source->start, *end = memchr(line, '\n', source->end - source->start);
    if (end) {
        const bool was_skipping = source->is_skipping;
        source->start = (size_t)(end + 1 - source->buffer), source->is_skipping = false;
        end -= end > line && end[-1] == '\r';
        *delivery = (struct delivery){{line, (size_t)(end - line)}, false, source->arrived_s};
        return was_skipping ? SOURCE_TOO_LONG : SOURCE_MESSAGE;
    }
    if (source->end - source->start >= TABLE_LINE_LIMIT)
        source->start = source->end, source->is_skipping = true;
    return source->kind == SOURCE_UDP ? receive(source, delivery) : read_stream(source);
}
