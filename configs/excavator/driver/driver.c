/* Stands in for an excavator simulator and its safety controller, and needs nothing of Cyclorama's. Sixty
 * times a second it sends "time,swing,boom,stick,bucket,safety" to a UDP port on this machine. It digs by
 * itself until a key or a gamepad's stick is touched. */
#include <SDL.h>
#include <arpa/inet.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define RATE_HZ 60
#define STEP_S 2.5  /* from one pose of the cycle to the next */
#define SLOW_DEG 28 /* of swing towards the workers */
#define STOP_DEG 40
#define DEAD_ZONE 0.15

enum { SWING, BOOM, STICK, BUCKET, JOINTS };

/* Reach, bite, drag, lift, swing, tip, and swing back. It tries to swing too far, and is stopped. */
static const double cycle[][JOINTS] = {{0, 14, -45, -15},  {0, 2, -42, -25},    {0, 6, -66, -68},
                                       {0, 27, -72, -120}, {43, 31, -62, -128}, {36, 30, -62, -15}};
#define POSES (sizeof cycle / sizeof *cycle)

/* The ISO pattern: the left hand swings and works the stick, and the right hand the bucket and the boom. */
static const struct {
    SDL_Scancode less, more;
    SDL_GameControllerAxis axis;
    double axis_sign, rate_deg_s, limits_deg[2];
} controls[JOINTS] = {
    [SWING] = {SDL_SCANCODE_D, SDL_SCANCODE_A, SDL_CONTROLLER_AXIS_LEFTX, -1, 35, {-170, 170}},
    [BOOM] = {SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_CONTROLLER_AXIS_RIGHTY, 1, 18, {-30, 55}},
    [STICK] = {SDL_SCANCODE_S, SDL_SCANCODE_W, SDL_CONTROLLER_AXIS_LEFTY, -1, 28, {-140, -35}},
    [BUCKET] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_AXIS_RIGHTX, 1, 50, {-130, 10}},
};

typedef struct machine {
    double time_s, angles_deg[JOINTS];
    bool is_manual;
    SDL_GameController *gamepad;
} machine;

static void dig(machine *machine) {
    const size_t step = (size_t)(machine->time_s / STEP_S);
    const double *from = cycle[step % POSES], *to = cycle[(step + 1) % POSES];
    const double share = (1 - cos(M_PI * fmod(machine->time_s / STEP_S, 1))) / 2;
    for (int i = 0; i < JOINTS; i++)
        machine->angles_deg[i] = from[i] + (to[i] - from[i]) * share;
}

static void obey(machine *machine, double elapsed_s) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (int i = 0; i < JOINTS; i++) {
        const double stick =
            machine->gamepad ? SDL_GameControllerGetAxis(machine->gamepad, controls[i].axis) / 32768.0 : 0;
        double demand = keys[controls[i].more] - keys[controls[i].less];
        demand = fabs(stick) > DEAD_ZONE ? controls[i].axis_sign * stick : demand;
        machine->is_manual |= demand != 0;
        if (i == SWING && demand > 0 && machine->angles_deg[i] > SLOW_DEG)
            demand /= 3;
        machine->angles_deg[i] =
            SDL_clamp(machine->angles_deg[i] + demand * controls[i].rate_deg_s * elapsed_s,
                      controls[i].limits_deg[0], controls[i].limits_deg[1]);
    }
}

/* The safety controller: 0 is clear, 1 slow and 2 stopped. */
static int guard(machine *machine) {
    double *swing = &machine->angles_deg[SWING];
    *swing = fmin(*swing, STOP_DEG);
    return (*swing > SLOW_DEG) + (*swing >= STOP_DEG);
}

static void send_row(machine *machine, int descriptor) {
    const int safety = guard(machine);
    const double *angles = machine->angles_deg;
    dprintf(descriptor, "%.4f,%.3f,%.3f,%.3f,%.3f,%d\n", machine->time_s, angles[SWING], angles[BOOM],
            angles[STICK], angles[BUCKET], safety);
}

static bool take_events(machine *machine) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (event.type == SDL_CONTROLLERDEVICEADDED)
            machine->gamepad = SDL_GameControllerOpen(event.cdevice.which);
    }
    return true;
}

static int drive(uint16_t port) {
    const struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    if (descriptor < 0 || connect(descriptor, (const struct sockaddr *)&address, sizeof address) != 0) {
        perror("cannot open a UDP socket");
        return 1;
    }
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0 || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        fprintf(stderr, "keys or gamepads will not work: %s\n", SDL_GetError());
    SDL_Window *window = SDL_CreateWindow("Excavator: A D swing, W S stick, arrows boom and bucket",
                                          SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 560, 80, 0);
    fprintf(stderr, "digging, to udp://127.0.0.1:%d; a key in the window or a gamepad takes over\n", port);

    machine machine = {0};
    const Uint64 start = SDL_GetPerformanceCounter();
    while (take_events(&machine)) {
        const double now_s =
            (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
        const double elapsed_s = now_s - machine.time_s;
        machine.time_s = now_s;
        if (!machine.is_manual)
            dig(&machine);
        obey(&machine, elapsed_s);
        send_row(&machine, descriptor);
        SDL_Delay(1000 / RATE_HZ);
    }
    SDL_DestroyWindow(window);
    SDL_Quit();
    close(descriptor);
    return 0;
}

static int print_table(void) {
    dprintf(STDOUT_FILENO, "# Synthetic: a scripted digging cycle\ntime,swing,boom,stick,bucket,safety\n");
    for (size_t row = 0; row <= (size_t)(STEP_S * RATE_HZ) * POSES; row++) {
        machine machine = {.time_s = (double)row / RATE_HZ};
        dig(&machine);
        send_row(&machine, STDOUT_FILENO);
    }
    return 0;
}

int main(int count, char **arguments) {
    if (count == 2 && SDL_strcmp(arguments[1], "--table") == 0)
        return print_table();
    char *rest = "";
    const long port = count == 2 ? SDL_strtol(arguments[1], &rest, 10) : 9000;
    if (count <= 2 && !*rest && port > 0 && port <= UINT16_MAX)
        return drive((uint16_t)port);
    fprintf(stderr, "usage: %s [PORT | --table]\n", arguments[0]);
    return 2;
}
