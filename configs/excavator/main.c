#include <stdio.h>

#include "configs/excavator/excavator.h"

int main(int count, char **arguments) {
    if (count == 2)
        return !(write_machine(arguments[1]) && write_buildings(arguments[1]) && write_terrain(arguments[1]));
    fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
    return 2;
}
