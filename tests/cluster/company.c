#include "tests/cluster/company.h"

company company_start(const char *const *master_extras, const char *const *centre_extras) {
    company company = {.master = cluster_master(master_extras)};
    await_log(company.master, "listening");
    for (size_t i = 0; i < 3; i++)
        company.slaves[i] = cluster_slave(cluster_channel(i), i == CENTRE ? centre_extras : NULL);
    company_await(&company);
    return company;
}

void company_await(const company *company) {
    for (size_t i = 0; i < 3; i++)
        await_swaps(company->slaves[i], 2);
}

swaps company_assert_in_step(const company *company, int64_t from_ns) {
    const swaps common = common_swaps(company->slaves, 3, from_ns);
    cr_assert_gt(common.count, 2);
    for (const swap_row *now = common.rows + 3; now < common.rows + common.count * 3; now += 3) {
        const swap_row *before = now - 3;
        cr_assert_eq(now->frame, before->frame + 1);
        cr_assert_geq(now->show_time, before->show_time);
        for (size_t i = 0; i < 9; i++)
            cr_assert(now[i / 3].show_time == now->show_time && now[i / 3].swap_ns > before[i % 3].swap_ns);
    }
    return common;
}

const char *company_lay_cables(cable cables[2]) {
    const int port = loopback_free_ports(cluster_port());
    for (int i = 0; i < 2; i++)
        cable_lay(&cables[i], port + i, cluster_port() + i);
    g_autofree char *address = g_strdup_printf("tcp://127.0.0.1:%d", port);
    return g_intern_string(address);
}

GArray *diary_read(const char *name) {
    GArray *entries = g_array_new(false, false, sizeof(diary_entry));
    g_autofree char *text = NULL;
    g_file_get_contents(scratch_path(name), &text, NULL, NULL);
    for (char *at = text; at && strchr(at, '\n'); at++) {
        diary_entry entry;
        entry.time_ns = g_ascii_strtoll(at, &at, 10);
        entry.red = (int)g_ascii_strtoll(at + 1, &at, 10);
        entry.green = (int)g_ascii_strtoll(at + 1, &at, 10);
        entry.blue = (int)g_ascii_strtoll(at + 1, &at, 10);
        g_array_append_val(entries, entry);
    }
    return entries;
}

diary_entry diary_last(const char *name) {
    g_autoptr(GArray) entries = diary_read(name);
    return entries->len ? g_array_index(entries, diary_entry, entries->len - 1) : (diary_entry){0};
}
