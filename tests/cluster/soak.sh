#!/usr/bin/env bash
# Usage: soak.sh [MINUTES [SEED [PORT]]]
# Kills and freezes at random for 20 minutes, and fails unless memory and descriptors stay flat. In one room the
# master and the left slave live throughout, while the other slaves suffer and the show is edited. In a second
# room a slave lives throughout, while its master suffers.
minutes=${1:-20}
RANDOM=${2:-1}
port=${3:-9410}
# shellcheck source=tests/cluster/stage.sh
source "$(dirname "$0")/stage.sh"
trap 'clear_stage $?' EXIT

launch() {
    local master=("$bin/cyclorama" run show.yaml --rig rig.yaml --rate 20 --rejoin-wait 0)
    local slave=("$bin/cyclorama-slave" --headless --cache-limit 1 --trace "$1.csv")
    case $1 in
    master) start "$1" "${master[@]}" --watch --listen "tcp://127.0.0.1:$port" ;;
    other-master) start "$1" "${master[@]}" --resume --listen "tcp://127.0.0.1:$((port + 2))" ;;
    other-slave) start "$1" "${slave[@]}" --channel centre --master "tcp://127.0.0.1:$((port + 2))" ;;
    *) start "$1" "${slave[@]}" --channel "$1" --master "tcp://127.0.0.1:$port" ;;
    esac
}

sample() {
    local descriptors=("/proc/${pids[$1]}/fd/"*)
    echo "$(awk '/^RssAnon/ { print $2 }' "/proc/${pids[$1]}/status") ${#descriptors[@]}" >>"$1.samples"
}

# median NAME COLUMN FIFTH: over one fifth of the samples.
median() {
    awk -v column="$2" -v fifth="$3" -v count="$(wc -l <"$1.samples")" \
        'int(5 * (NR - 1) / count) + 1 == fifth { print $column }' "$1.samples" |
        sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

survivors=(master left other-slave)
victims=(centre right other-master)
for name in "${survivors[@]}" "${victims[@]}"; do launch "$name"; done

faults=0
while ((SECONDS < minutes * 60)); do
    sleep "1.$((RANDOM % 10))"
    for name in "${survivors[@]}"; do sample "$name"; done
    victim=${victims[RANDOM % 3]}
    kill -0 "${pids[$victim]}" # it must not have died by itself
    case $((RANDOM % 4)) in
    0) write_show "1.$RANDOM" ;;
    1) kill -STOP "${pids[$victim]}" && sleep "0.$((RANDOM % 10))" && kill -CONT "${pids[$victim]}" ;;
    *) stop "$victim" && sleep "0.$((RANDOM % 10))" && launch "$victim" ;;
    esac
    faults=$((faults + 1))
done

echo "$faults faults and edits in $minutes minutes; the master dropped $(grep -c dropped master.log) slaves"
for name in "${survivors[@]}"; do
    early=$(median "$name" 1 2)
    judge "$name: kB gained, from $early, between the second and last fifth" $(($(median "$name" 1 5) - early)) 1024
    judge "$name: descriptors gained" $(($(median "$name" 2 5) - $(median "$name" 2 2))) 0
done
judge "left: frames that went backwards" \
    "$(awk -F, 'NR > 2 && $1 <= last { count++ } { last = $1 } END { print count + 0 }' left.csv)" 0
sleep 5 # for the last victim to come back
for name in left centre right other-slave; do
    rows=$(wc -l <"$name.csv")
    sleep 1
    judge "$name: out of lock at the end" $(($(wc -l <"$name.csv") == rows)) 0
done
((failures == 0))
