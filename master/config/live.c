#include "master/config/live.h"

#include "common/memory.h"
#include "master/config/file.h"
#include "master/config/words.h"

#define UDP_SCHEME "udp://"

source_kind live_source_kind(const show_motion *keys) {
    if (keys->follow)
        return SOURCE_FILE;
    if (g_str_equal(keys->listen, "nothing"))
        return SOURCE_NOTHING;
    return g_str_equal(keys->listen, "stdin") ? SOURCE_STDIN : SOURCE_UDP;
}

GInetSocketAddress *live_address(const show_motion *keys) {
    const char *text = keys->listen + (g_str_has_prefix(keys->listen, UDP_SCHEME) ? strlen(UDP_SCHEME) : 0);
    const char *colon = strrchr(text, ':');
    guint64 port;
    if (!g_ascii_string_to_unsigned(colon ? colon + 1 : text, 10, 1, G_MAXUINT16, &port, NULL))
        return NULL;
    g_autofree char *host = g_strndup(text, colon ? (size_t)(colon - text) : 0);
    g_strstrip(g_strdelimit(host, "[]", ' '));
    g_autoptr(GInetAddress) address =
        g_inet_address_new_from_string(!*host || g_str_equal(host, "localhost") ? "127.0.0.1" : host);
    return address ? G_INET_SOCKET_ADDRESS(g_inet_socket_address_new(address, (guint16)port)) : NULL;
}

char *live_source_name(const show_motion *keys) {
    if (keys->follow)
        return file_beside(keys->place.file, keys->follow);
    if (live_source_kind(keys) != SOURCE_UDP)
        return g_strdup(keys->listen);
    g_autoptr(GInetSocketAddress) address = live_address(keys);
    g_autofree char *text = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(address));
    return g_strconcat(UDP_SCHEME, text, NULL);
}

GPtrArray *live_senders(const show_motion *keys) {
    g_autoptr(GPtrArray) masks = g_ptr_array_new_with_free_func(g_object_unref);
    for (size_t i = 0; i < keys->allow.count; i++) {
        GInetAddressMask *mask = g_inet_address_mask_new_from_string(keys->allow.items[i], NULL);
        if (!mask)
            return NULL;
        g_ptr_array_add(masks, mask);
    }
    return g_steal_pointer(&masks);
}

static bool check_address(const show_motion *keys, error *error) {
    g_autoptr(GInetSocketAddress) address = live_address(keys);
    if (!address)
        return fail_at_key(error, keys, listen,
                           "`listen` is %s; write stdin, a UDP port such as 9000, or an IP address and a "
                           "port, as in \"udp://127.0.0.1:9000\"",
                           quoted(keys->listen).text);
    g_autoptr(GPtrArray) senders = live_senders(keys);
    if (!senders)
        return fail_at_key(error, keys, allow,
                           "`allow` lists IP addresses or networks, as in [10.0.0.7, 10.0.1.0/24]");
    GInetAddress *host = g_inet_socket_address_get_address(address);
    if (g_inet_address_get_is_multicast(host))
        return fail_at_key(error, keys, listen,
                           "`listen` names a multicast group; write one of this machine's own addresses");
    return senders->len || g_inet_address_get_is_loopback(host) ||
           fail_at_key(error, keys, listen,
                       "other machines can reach this address; name those that may send, as in `allow: "
                       "[10.0.0.7]`, or listen at 127.0.0.1");
}

static const char *const type_names[] = {"double", "float",  "single", "int8",   "uint8", "int16", "uint16",
                                         "int32",  "uint32", "int64",  "uint64", "bool",  "pad",   NULL};

static const packed_field types[] = {
    {"", PACKED_FLOAT, 0, 8},    {"", PACKED_FLOAT, 0, 4},    {"", PACKED_FLOAT, 0, 4},
    {"", PACKED_SIGNED, 0, 1},   {"", PACKED_UNSIGNED, 0, 1}, {"", PACKED_SIGNED, 0, 2},
    {"", PACKED_UNSIGNED, 0, 2}, {"", PACKED_SIGNED, 0, 4},   {"", PACKED_UNSIGNED, 0, 4},
    {"", PACKED_SIGNED, 0, 8},   {"", PACKED_UNSIGNED, 0, 8}, {"", PACKED_UNSIGNED, 0, 1},
    {"", PACKED_PAD, 0, 1},
};

/* An item is "[COUNT] TYPE [NAME]". */
static bool add_fields(const char *item, GArray *fields, size_t *size) {
    char *rest;
    const guint64 repeats = g_ascii_strtoull(item, &rest, 10), count = rest == item ? 1 : repeats;
    g_auto(GStrv) words = g_strsplit(rest + strspn(rest, " "), " ", 2);
    size_t type = 0;
    while (words[0] && type_names[type] && !g_str_equal(type_names[type], words[0]))
        type++;
    if (!words[0] || !type_names[type] || count < 1 || count > LIVE_DATAGRAM_LIMIT)
        return false;
    for (unsigned i = 0; i < count && fields->len <= LIVE_FIELD_LIMIT; i++, *size += types[type].size) {
        packed_field field = types[type];
        field.offset = *size;
        const char *name = words[1] ? g_strstrip(words[1]) : "";
        if (g_strlcpy(field.name, *name && count > 1 ? phrase_of("%s[%u]", name, i).text : name,
                      sizeof field.name) >= sizeof field.name)
            return false;
        g_array_append_vals(fields, &field, field.kind != PACKED_PAD);
    }
    return true;
}

GArray *live_packed_fields(const show_motion *keys, size_t *size, error *error) {
    G_STATIC_ASSERT(COUNT_OF(types) + 1 == COUNT_OF(type_names));
    g_autoptr(GArray) fields = g_array_new(false, false, sizeof(packed_field));
    *size = 0;
    for (size_t i = 0; i < keys->packed.count; i++) {
        if (!add_fields(keys->packed.items[i], fields, size)) {
            fail_at_key(error, keys, packed,
                        "%s is no field; write a type, with any count before it and any short name after "
                        "it, as in `3 float xyz`. The types are %s",
                        quoted(keys->packed.items[i]).text, alternatives(type_names).text);
            return NULL;
        }
        if (fields->len > LIVE_FIELD_LIMIT || *size > LIVE_DATAGRAM_LIMIT) {
            fail_at_key(error, keys, packed, "`packed` is past the limit of %d fields or %d bytes",
                        LIVE_FIELD_LIMIT, LIVE_DATAGRAM_LIMIT);
            return NULL;
        }
    }
    return g_steal_pointer(&fields);
}

static bool check_packing(const show_motion *keys, error *error) {
    size_t size;
    g_autoptr(GArray) fields = live_packed_fields(keys, &size, error);
    if (!fields)
        return false;
    if (!fields->len || keys->columns.count)
        return fail_at_key(error, keys, packed,
                           "`packed` lists the fields and names them, without `columns`, as in [double t, "
                           "float x]");
    return key_given(keys, byte_order) ||
           fail_at_key(
               error, keys, packed,
               "packed fields need `byte_order`: little, as PCs pack them, or big, for network order");
}

/* Fails at the first of these fields whose key is given. */
static bool refuse_any(const show_motion *keys, const void *const *fields, const char *why, error *error) {
    for (; *fields; fields++)
        for (const config_key *key = motion_section.keys; key->name; key++)
            if ((const char *)keys + key->offset == *fields && config_key_line(&keys->place, *fields))
                return fail_at(error, keys->place.file, config_key_line(&keys->place, *fields),
                               "`%s` %s; remove it", key->name, why);
    return true;
}

#define FIELDS(...) ((const void *[]){__VA_ARGS__, NULL})

bool live_check_keys(const show_motion *keys, error *error) {
    const int sources = (keys->files.count > 0) + !!keys->listen + !!keys->follow;
    if (sources != 1)
        return fail_at(error, keys->place.file, keys->place.line,
                       sources
                           ? "a motion takes one of `file`, `listen` and `follow`; remove the others"
                           : "a motion needs `file`: the table to read, as in `file: run.csv`; or `listen` "
                             "or `follow` for a live one");
    const bool is_udp = keys->listen && live_source_kind(keys) == SOURCE_UDP;
    if (!is_udp && !refuse_any(keys, FIELDS(&keys->allow, &keys->packed),
                               "is for a motion that listens at a UDP port", error))
        return false;
    if (key_given(keys, packed) ? !check_packing(keys, error)
                                : !refuse_any(keys, FIELDS(&keys->byte_order), "goes with `packed`", error))
        return false;
    if (!motion_is_live(keys))
        return refuse_any(keys, FIELDS(&keys->columns, &keys->where, &keys->delay_s, &keys->stale_s),
                          "is for a live motion, which has `listen` or `follow`", error);
    return !is_udp || check_address(keys, error);
}
