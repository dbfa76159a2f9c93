/* Builds a text file into the program. */
#pragma once

/* Defines the string `name`. The path is from the top of the tree, to a file in the including file's folder,
 * which is how the Makefile knows to rebuild it. */
#define EMBED_TEXT(name, path)                                                                               \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                 \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT(bugprone-macro-parentheses) */
