/* A session with the Avahi daemon, on a thread of its own. The library is loaded there, and the session is
 * begun again for as long as it fails, so a program neither waits for Avahi nor needs it. */
#pragma once

#include <avahi-client/client.h>
#include <avahi-client/lookup.h>
#include <avahi-client/publish.h>
#include <avahi-common/error.h>
#include <avahi-common/simple-watch.h>
#include <stdbool.h>

#include "common/on_demand.h"

#define AVAHI_MASTER_TYPE "_cyclorama._tcp"
#define AVAHI_RIG_KEY "rig"   /* in its TXT record: the rig's name, which may be empty */
#define AVAHI_HOST_KEY "host" /* likewise: the one address that it listens on, if it is not all of them */

#define AVAHI_FUNCTIONS(X)                                                                                   \
    X(avahi_simple_poll_new)                                                                                 \
    X(avahi_simple_poll_get)                                                                                 \
    X(avahi_simple_poll_iterate)                                                                             \
    X(avahi_simple_poll_free)                                                                                \
    X(avahi_client_new)                                                                                      \
    X(avahi_client_get_state)                                                                                \
    X(avahi_client_free)                                                                                     \
    X(avahi_strerror)                                                                                        \
    X(avahi_entry_group_new)                                                                                 \
    X(avahi_entry_group_add_service)                                                                         \
    X(avahi_entry_group_commit)                                                                              \
    X(avahi_entry_group_get_state)                                                                           \
    X(avahi_service_browser_new)                                                                             \
    X(avahi_service_resolver_new)                                                                            \
    X(avahi_service_resolver_free)                                                                           \
    X(avahi_address_snprint)                                                                                 \
    X(avahi_string_list_find)

typedef ON_DEMAND_CALLS(AVAHI_FUNCTIONS) avahi_calls;

/* Every hook runs on the session's thread. */
typedef struct avahi_errand {
    /* The daemon is running. Whatever is made from the client is freed with it. False ends the session. */
    bool (*begin)(void *user, const avahi_calls *avahi, AvahiClient *client);

    /* Asked about ten times a second. False ends the session, and another begins. */
    bool (*goes_on)(void *user);

    const char *consequence; /* of having no Avahi, for the log */
    void *user;
} avahi_errand;

typedef struct avahi_session avahi_session;

avahi_session *avahi_session_start(avahi_errand errand);
void avahi_session_stop(avahi_session *session);
