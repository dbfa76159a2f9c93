/* The threads that fetch what the follower lacks: one for editions, and one for supplies. */
#include <string.h>

#include "slave/room/thermometer.h"
#include "slave/room/uplink_private.h"

#define FETCH_REST_NS (50 * NS_PER_MS)
#define THERMOMETER_NS (2 * NS_PER_S)
#define SUPPLY_REST_NS (2 * NS_PER_MS) /* while the master makes it */

static void aim(const uplink *uplink, fetcher *fetcher, char address[LINK_ADDRESS_BYTES]) {
    fetcher->link.key = uplink->link.key;
    if (strcmp(address, uplink->address) != 0)
        link_close(&fetcher->link);
    fetcher->address = memcpy(address, uplink->address, LINK_ADDRESS_BYTES);
}

static uint64_t ticket_for_fetch(void *user) {
    uplink *uplink = user;
    uv_mutex_lock(&uplink->mutex);
    const bool wanted = !uplink->stopping && strcmp(uplink->fetch_address, uplink->address) == 0 &&
                        follower_wants(uplink->follower, uplink->fetching);
    const uint64_t ticket = wanted ? follower_ticket(uplink->follower) : 0;
    uv_mutex_unlock(&uplink->mutex);
    return ticket;
}

static void take_temperature(uplink *uplink, const thermometer *thermometer) {
    Wire__Vitals vitals = WIRE__VITALS__INIT, *told = &uplink->vitals;
    uv_mutex_unlock(&uplink->mutex);
    thermometer_read(thermometer, &vitals);
    uv_mutex_lock(&uplink->mutex);
    told->has_temperature_c = vitals.has_temperature_c, told->temperature_c = vitals.temperature_c;
    told->has_throttling = vitals.has_throttling, told->throttling = vitals.throttling;
}

static void keep_fetching(void *user) {
    uplink *uplink = user;
    thermometer thermometer = thermometer_open("/sys");
    uv_mutex_lock(&uplink->mutex);
    while (!uplink->stopping) {
        blob_id edition;
        if (!follower_lacks(uplink->follower, &edition, clock_now_ns())) {
            if (uv_cond_timedwait(&uplink->fetch_news, &uplink->mutex, THERMOMETER_NS) == UV_ETIMEDOUT)
                take_temperature(uplink, &thermometer);
            continue;
        }
        uplink->fetching = wire_tag(edition);
        aim(uplink, &uplink->fetcher, uplink->fetch_address);
        uv_mutex_unlock(&uplink->mutex);
        parcel parcel;
        error error;
        const fetch_result result = fetch_edition(&uplink->fetcher, edition, &parcel, &error);
        if (result == FETCH_GIVEN_UP)
            clock_sleep_until(clock_now_ns() + FETCH_REST_NS);
        uv_mutex_lock(&uplink->mutex);
        if (result == FETCH_DONE) {
            uplink->parcel = parcel;
            follower_fetched(uplink->follower, uplink->fetching);
            uv_cond_signal(&uplink->task_news);
        } else if (result == FETCH_FAILED) {
            uplink_note_failure(uplink, uplink->fetching, error.message);
        }
    }
    uv_mutex_unlock(&uplink->mutex);
    thermometer_close(&thermometer);
}

static uint64_t ticket_for_supply(void *user) {
    uplink *uplink = user;
    uv_mutex_lock(&uplink->mutex);
    const bool wanted =
        !uplink->stopping && strcmp(uplink->supply_address, uplink->address) == 0 &&
        follower_wants_supply(uplink->follower, uplink->supplying, *uplink->supply_fetcher.supply);
    const uint64_t ticket = wanted ? follower_ticket(uplink->follower) : 0;
    uv_mutex_unlock(&uplink->mutex);
    return ticket;
}

static void keep_supplied(void *user) {
    uplink *uplink = user;
    uv_mutex_lock(&uplink->mutex);
    while (!uplink->stopping) {
        blob_id edition;
        supply supply = {0};
        if (!follower_lacks_supply(uplink->follower, &edition, &supply.key)) {
            uv_cond_wait(&uplink->supply_news, &uplink->mutex);
            continue;
        }
        uplink->supplying = wire_tag(edition);
        aim(uplink, &uplink->supply_fetcher, uplink->supply_address);
        uv_mutex_unlock(&uplink->mutex);
        const bool fetched = fetch_supply(&uplink->supply_fetcher, edition, &supply);
        if (!fetched)
            clock_sleep_until(clock_now_ns() + SUPPLY_REST_NS);
        uv_mutex_lock(&uplink->mutex);
        if (fetched) {
            follower_supplied(uplink->follower, uplink->supplying, supply);
            uv_cond_signal(&uplink->task_news);
        }
    }
    uv_mutex_unlock(&uplink->mutex);
}

bool uplink_start_fetching(uplink *uplink) {
    const uplink_options *options = &uplink->options;
    uplink->fetcher = (fetcher){.memory_bytes = options->memory_bytes,
                                .channel = options->channel,
                                .ticket = ticket_for_fetch,
                                .user = uplink};
    link_init(&uplink->fetcher.link, LINK_BLOB_CLIENT);
    uplink->supply_fetcher = (fetcher){.ticket = ticket_for_supply, .user = uplink};
    link_init(&uplink->supply_fetcher.link, LINK_BLOB_CLIENT);
    blob_cache_init(&uplink->fetcher.cache, options->cache_bytes);
    return !uv_cond_init(&uplink->fetch_news) && !uv_cond_init(&uplink->supply_news) &&
           !uv_thread_create(&uplink->fetch_thread, keep_fetching, uplink) &&
           !uv_thread_create(&uplink->supply_thread, keep_supplied, uplink);
}

void uplink_finish_fetching(uplink *uplink) {
    uv_thread_join(&uplink->fetch_thread);
    uv_thread_join(&uplink->supply_thread);
    link_free(&uplink->fetcher.link);
    link_free(&uplink->supply_fetcher.link);
    uv_cond_destroy(&uplink->fetch_news);
    uv_cond_destroy(&uplink->supply_news);
}
