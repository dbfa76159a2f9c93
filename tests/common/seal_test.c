#include "common/seal.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <sodium.h>
#include <sys/stat.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

static const room_key key = {{1, 2, 3}};
static uint8_t packet[SEAL_OVERHEAD + 5];

static void seal_hello(void) {
    memcpy(packet + SEAL_HEADER_BYTES, (char[]){'h', 'e', 'l', 'l', 'o'}, 5);
    cr_assert_eq(seal_close(&key, SEAL_REPORT, (seal_stamp){7, 9}, packet, 5), sizeof packet);
}

Test(seal, a_packet_is_laid_out_as_documented) {
    seal_hello();
    cr_assert_arr_eq(packet, "CYCL\6\0\1\0\7\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0", 24);
    uint8_t plain[5];
    cr_assert_eq(crypto_aead_xchacha20poly1305_ietf_decrypt(plain, NULL, NULL, packet + 48, 5 + 16, packet,
                                                            48, packet + 24, key.bytes),
                 0);
    cr_assert_arr_eq(plain, "hello", 5);
}

Test(seal, it_opens_only_whole_unchanged_in_its_direction_and_with_its_key) {
    seal_stamp stamp;
    for (size_t i = 0; i < sizeof packet; i++) {
        seal_hello();
        cr_assert_neq(seal_open(&key, SEAL_REPORT, packet, i, &stamp), SEAL_OPENED);
        seal_hello();
        packet[i] ^= 4;
        cr_assert_neq(seal_open(&key, SEAL_REPORT, packet, sizeof packet, &stamp), SEAL_OPENED);
    }
    seal_hello();
    cr_assert_eq(seal_open(&key, SEAL_BEAT, packet, sizeof packet, &stamp), SEAL_GARBAGE);
    cr_assert_eq(seal_open(&(room_key){{9}}, SEAL_REPORT, packet, sizeof packet, &stamp), SEAL_OTHER_KEY);
    seal_hello();
    cr_assert_eq(seal_open(&key, SEAL_REPORT, packet, sizeof packet, &stamp), SEAL_OPENED);
    cr_assert(stamp.run == 7 && stamp.counter == 9);
}

Test(seal, the_key_is_made_once_is_private_and_survives_another_line_end) {
    const char *path = scratch_path("config/cyclorama/key");
    room_key made, again;
    error error;
    cr_assert_not(key_read(&made, &error));
    cr_assert(key_read_or_make(&made, &error));
    struct stat status;
    cr_assert(stat(path, &status) == 0 && (status.st_mode & 0777) == 0600);

    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    scratch_write("config/cyclorama/key", "%s\r\n", g_strchomp(text));
    cr_assert(key_read_or_make(&again, &error));
    cr_assert_arr_eq(made.bytes, again.bytes, sizeof made.bytes);

    scratch_write("config/cyclorama/key", "secret\n");
    cr_assert_not(key_read_or_make(&again, &error));
    assert_contains(error.message, "too short");
}
