#include "common/avahi.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"

#define TURN_MS 100
#define REST_NS NS_PER_S /* between sessions */

struct avahi_session {
    avahi_errand errand;
    avahi_calls avahi;
    uv_thread_t thread;
    atomic_bool stopping;
    bool has_complained;
};

static void complain(avahi_session *session, const char *cause) {
    if (!session->has_complained)
        log_line("there is no Avahi (%s), so %s", cause, session->errand.consequence);
    session->has_complained = true;
}

/* A daemon that goes, or whose host changes its name, leaves the running state. */
static void attend(avahi_session *session, AvahiSimplePoll *poll, AvahiClient *client) {
    const avahi_calls *avahi = &session->avahi;
    const avahi_errand *errand = &session->errand;
    if (avahi->avahi_client_get_state(client) != AVAHI_CLIENT_S_RUNNING ||
        !errand->begin(errand->user, avahi, client))
        return;
    session->has_complained = false;
    while (!session->stopping && avahi->avahi_client_get_state(client) == AVAHI_CLIENT_S_RUNNING &&
           errand->goes_on(errand->user) && avahi->avahi_simple_poll_iterate(poll, TURN_MS) == 0)
        continue;
}

static void keep_session(void *user) {
    avahi_session *session = user;
    const avahi_calls *avahi = &session->avahi;
    if (ON_DEMAND_LOAD(&session->avahi, AVAHI_FUNCTIONS, "libavahi-client.so.3")) {
        complain(session, "libavahi-client3 is not installed");
        return;
    }
    for (AvahiSimplePoll *poll; !session->stopping && (poll = avahi->avahi_simple_poll_new());) {
        int cause = 0;
        AvahiClient *client =
            avahi->avahi_client_new(avahi->avahi_simple_poll_get(poll), 0, NULL, NULL, &cause);
        if (client) {
            attend(session, poll, client);
            avahi->avahi_client_free(client);
        } else {
            complain(session, avahi->avahi_strerror(cause));
        }
        avahi->avahi_simple_poll_free(poll);
        for (const int64_t until_ns = clock_now_ns() + REST_NS;
             !session->stopping && clock_now_ns() < until_ns;)
            clock_sleep_until(clock_now_ns() + 10 * NS_PER_MS);
    }
}

avahi_session *avahi_session_start(avahi_errand errand) {
    avahi_session *session = allocate(1, sizeof *session);
    session->errand = errand;
    if (uv_thread_create(&session->thread, keep_session, session))
        abort();
    return session;
}

void avahi_session_stop(avahi_session *session) {
    session->stopping = true;
    uv_thread_join(&session->thread);
    free(session);
}
