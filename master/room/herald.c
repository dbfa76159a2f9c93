#include "master/room/herald.h"

#include <glib.h>
#include <ifaddrs.h>
#include <inttypes.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>

#include "common/avahi.h"
#include "common/key.h"
#include "common/memory.h"
#include "master/room/rig.h"

struct herald {
    avahi_session *session;
    AvahiIfIndex interface;
    char host[NI_MAXHOST]; /* "" for all of this computer's addresses */
    uint16_t port;

    const avahi_calls *avahi;
    AvahiEntryGroup *group;

    GMutex mutex; /* guards the rest */
    char rig_name[RIG_TITLE_LIMIT];
    bool is_renamed;
};

/* Of an address, unless that is loopback. */
static bool find_interface(herald *herald, const char *host) {
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *one = all; one && !*herald->host; one = one->ifa_next) {
        char number[NI_MAXHOST / 2];
        if (one->ifa_flags & IFF_LOOPBACK || !one->ifa_addr ||
            getnameinfo(one->ifa_addr, sizeof(struct sockaddr_storage), number, sizeof number, NULL, 0,
                        NI_NUMERICHOST))
            continue;
        const bool is_v4 = one->ifa_addr->sa_family == AF_INET;
        g_autofree char *written = g_strdup_printf(is_v4 ? "%s" : "[%s]", number);
        if (g_str_equal(written, host)) {
            g_strlcpy(herald->host, written, sizeof herald->host);
            herald->interface = (AvahiIfIndex)if_nametoindex(one->ifa_name);
        }
    }
    freeifaddrs(all);
    return *herald->host;
}

/* Slaves go by the TXT record. The service's own name need only differ from every other's. */
static bool announce(void *user, const avahi_calls *avahi, AvahiClient *client) {
    herald *herald = user;
    g_mutex_lock(&herald->mutex);
    g_autofree char *rig = g_strconcat(AVAHI_RIG_KEY "=", herald->rig_name, NULL);
    herald->is_renamed = false;
    g_mutex_unlock(&herald->mutex);
    g_autofree char *host = *herald->host ? g_strconcat(AVAHI_HOST_KEY "=", herald->host, NULL) : NULL;
    g_autofree char *name = g_strdup_printf("Cyclorama %016" PRIx64, key_random());
    herald->avahi = avahi;
    herald->group = avahi->avahi_entry_group_new(client, NULL, NULL);
    return herald->group &&
           !avahi->avahi_entry_group_add_service(herald->group, herald->interface, AVAHI_PROTO_INET, 0, name,
                                                 AVAHI_MASTER_TYPE, NULL, NULL, herald->port, rig, host,
                                                 NULL) &&
           !avahi->avahi_entry_group_commit(herald->group);
}

static bool is_current(void *user) {
    herald *herald = user;
    const int state = herald->avahi->avahi_entry_group_get_state(herald->group);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&herald->mutex);
    return !herald->is_renamed && state != AVAHI_ENTRY_GROUP_COLLISION && state != AVAHI_ENTRY_GROUP_FAILURE;
}

herald *herald_start(const char *address, const char *rig_name) {
    if (!g_str_has_prefix(address, "tcp://"))
        return NULL;
    const char *first = address + strlen("tcp://"), *colon = strrchr(address, ':');
    g_autofree char *host = g_strndup(first, (size_t)(colon - first));
    herald *herald = allocate(1, sizeof *herald);
    herald->interface = AVAHI_IF_UNSPEC;
    herald->port = (uint16_t)strtol(colon + 1, NULL, 10);
    if (!g_strv_contains((const char *[]){"*", "0.0.0.0", "[::]", NULL}, host) &&
        !find_interface(herald, host)) {
        free(herald);
        return NULL;
    }
    g_mutex_init(&herald->mutex);
    herald_rename(herald, rig_name);
    herald->session = avahi_session_start(
        (avahi_errand){announce, is_current,
                       "slaves cannot find this master; start avahi-daemon, or give them --master", herald});
    return herald;
}

void herald_rename(herald *herald, const char *rig_name) {
    if (!herald)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&herald->mutex);
    herald->is_renamed |= !g_str_equal(herald->rig_name, rig_name);
    g_strlcpy(herald->rig_name, rig_name, sizeof herald->rig_name);
}

void herald_stop(herald *herald) {
    if (!herald)
        return;
    avahi_session_stop(herald->session);
    g_mutex_clear(&herald->mutex);
    free(herald);
}
