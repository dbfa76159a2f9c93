#include "slave/room/finder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/avahi.h"
#include "common/log.h"
#include "common/memory.h"

#define SIGHTING_LIMIT 64
#define TEXT_BYTES 64 /* of a service's name, a rig's, or a numeric host */

/* One service on one interface. */
typedef struct sighting {
    struct finder *finder;
    AvahiServiceResolver *resolver; /* NULL for a free place. It stays, to hear of a new address */
    AvahiIfIndex interface;
    char name[TEXT_BYTES];
    char address[LINK_ADDRESS_BYTES]; /* "" unless it is resolved, and of the rig */
} sighting;

struct finder {
    const char *rig_name;
    avahi_session *session;
    const avahi_calls *avahi;
    AvahiClient *client;
    bool has_failed;

    uv_mutex_t mutex; /* guards the addresses */
    sighting sightings[SIGHTING_LIMIT];
    size_t turn;
};

static void set_address(sighting *sighting, const char *address) {
    uv_mutex_lock(&sighting->finder->mutex);
    snprintf(sighting->address, sizeof sighting->address, "%s", address);
    uv_mutex_unlock(&sighting->finder->mutex);
}

/* Avahi ends each text with a zero. */
static const char *text_of(const finder *finder, AvahiStringList *texts, const char *key) {
    const AvahiStringList *found = finder->avahi->avahi_string_list_find(texts, key);
    return found && found->size > strlen(key) ? (const char *)found->text + strlen(key) + 1 : "";
}

static void on_resolved(AvahiServiceResolver *resolver, AvahiIfIndex interface, AvahiProtocol protocol,
                        AvahiResolverEvent event, const char *name, const char *type, const char *domain,
                        const char *host_name, const AvahiAddress *at, uint16_t port, AvahiStringList *texts,
                        AvahiLookupResultFlags flags, void *user) {
    (void)resolver, (void)interface, (void)protocol, (void)name, (void)type, (void)domain, (void)host_name;
    (void)flags;
    sighting *sighting = user;
    const finder *finder = sighting->finder;
    if (event != AVAHI_RESOLVER_FOUND)
        return;
    const char *rig = text_of(finder, texts, AVAHI_RIG_KEY), *host = text_of(finder, texts, AVAHI_HOST_KEY);
    char number[AVAHI_ADDRESS_STR_MAX], address[LINK_ADDRESS_BYTES];
    snprintf(address, sizeof address, "tcp://%.64s:%u",
             *host ? host : finder->avahi->avahi_address_snprint(number, sizeof number, at), port);
    const bool is_wanted = !*finder->rig_name || strcmp(rig, finder->rig_name) == 0;
    if (!is_wanted)
        log_line("passing over the master at %s, whose rig is named \"%s\" and not \"%s\"", address, rig,
                 finder->rig_name);
    set_address(sighting, is_wanted && link_check_address(address, &(error){0}) ? address : "");
}

static void on_browsed(AvahiServiceBrowser *browser, AvahiIfIndex interface, AvahiProtocol protocol,
                       AvahiBrowserEvent event, const char *name, const char *type, const char *domain,
                       AvahiLookupResultFlags flags, void *user) {
    (void)browser, (void)flags;
    finder *finder = user;
    finder->has_failed |= event == AVAHI_BROWSER_FAILURE;
    for (sighting *one = finder->sightings; one < finder->sightings + SIGHTING_LIMIT; one++) {
        if (event == AVAHI_BROWSER_NEW && !one->resolver) {
            one->interface = interface;
            snprintf(one->name, sizeof one->name, "%s", name);
            one->resolver =
                finder->avahi->avahi_service_resolver_new(finder->client, interface, protocol, name, type,
                                                          domain, AVAHI_PROTO_INET, 0, on_resolved, one);
            return;
        }
        if (event == AVAHI_BROWSER_REMOVE && one->resolver && one->interface == interface &&
            strcmp(one->name, name) == 0) {
            finder->avahi->avahi_service_resolver_free(one->resolver);
            one->resolver = NULL;
            set_address(one, "");
        }
    }
}

static bool browse(void *user, const avahi_calls *avahi, AvahiClient *client) {
    finder *finder = user;
    finder->avahi = avahi, finder->client = client, finder->has_failed = false;
    for (sighting *one = finder->sightings; one < finder->sightings + SIGHTING_LIMIT; one++) {
        one->finder = finder, one->resolver = NULL;
        set_address(one, "");
    }
    return avahi->avahi_service_browser_new(client, AVAHI_IF_UNSPEC, AVAHI_PROTO_INET, AVAHI_MASTER_TYPE,
                                            NULL, 0, on_browsed, finder);
}

static bool is_browsing(void *user) {
    return !((finder *)user)->has_failed;
}

finder *finder_start(const char *rig_name) {
    finder *finder = allocate(1, sizeof *finder);
    finder->rig_name = rig_name;
    if (uv_mutex_init(&finder->mutex))
        abort();
    finder->session = avahi_session_start((avahi_errand){
        browse, is_browsing, "no master can be found; start avahi-daemon, or give --master", finder});
    return finder;
}

void finder_stop(finder *finder) {
    avahi_session_stop(finder->session);
    uv_mutex_destroy(&finder->mutex);
    free(finder);
}

void finder_next(finder *finder, char address[LINK_ADDRESS_BYTES]) {
    uv_mutex_lock(&finder->mutex);
    for (size_t tried = 0; tried < SIGHTING_LIMIT; tried++) {
        const sighting *next = &finder->sightings[finder->turn++ % SIGHTING_LIMIT];
        if (*next->address) {
            memcpy(address, next->address, LINK_ADDRESS_BYTES);
            break;
        }
    }
    uv_mutex_unlock(&finder->mutex);
}
