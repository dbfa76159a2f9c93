/* Sends datagrams to a live show on loopback, for tests and benchmarks. */
#pragma once

/* A UDP port that was free when it was first asked for. */
int caller_port(void);

/* A socket that sends to that port from a loopback address, such as "127.0.0.2". */
int caller_open(const char *from);
void caller_say(int caller, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes show.yaml: a box called `box`, whose motion has these keys. */
void caller_write_show(const char *motion_keys);
