/* Plain TCP on loopback, for standing between a slave and its master. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Each gives a socket, or -1. */
int loopback_listen(int port);
int loopback_connect(int port);

/* An even port, other than `except`, that is free together with the next. */
int loopback_free_ports(int except);

/* Sends what the other end takes before it hangs up. */
void loopback_send(int socket, const void *bytes, size_t size);

/* Carries the latest connection to one port on to another, and records it. */
typedef struct cable {
    atomic_bool unplugged;                /* nothing passes, and neither end is told */
    GByteArray *from_slave, *from_master; /* of the last connection; read them once it is cut */

    int listener, to_port;
    atomic_bool cut;
    GThread *thread;
} cable;

void cable_lay(cable *cable, int from_port, int to_port);
void cable_cut(cable *cable);
