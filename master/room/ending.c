#include "master/room/ending.h"

#include "common/memory.h"

static void on_signal(uv_signal_t *handle, int signal) {
    (void)signal;
    ((ending *)handle->data)->ended = true;
}

void ending_start(ending *ending, uv_loop_t *loop) {
    static const int signals[COUNT_OF(ending->signals)] = {SIGINT, SIGTERM, SIGHUP};
    *ending = (struct ending){0};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(loop, &ending->signals[i]);
        ending->signals[i].data = ending;
        struct sigaction inherited;
        sigaction(signals[i], NULL, &inherited);
        if (signals[i] != SIGHUP || inherited.sa_handler != SIG_IGN) /* nohup */
            uv_signal_start(&ending->signals[i], on_signal, signals[i]);
    }
}

void ending_stop(ending *ending) {
    ending->ended = true;
    for (size_t i = 0; i < COUNT_OF(ending->signals); i++)
        uv_close((uv_handle_t *)&ending->signals[i], NULL);
}

void ending_fail(ending *ending, const char *message) {
    if (!ending->ended)
        ending->failed = !fail(&ending->failure, "%s", message);
    ending->ended = true;
}
