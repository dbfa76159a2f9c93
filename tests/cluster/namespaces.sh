#!/usr/bin/env bash
# Usage, as root: namespaces.sh
# Puts a master and three slaves on hosts of their own, joined by a bridge, and spoils the centre slave's cable:
# pulled, black-holed, lossy, and slow. The time limits are the defaults, so run it on a quiet machine. Nothing
# touches the computer's own network.
"$(dirname "$0")/../../packaging/install-packages" network
# shellcheck source=tests/cluster/stage.sh
source "$(dirname "$0")/stage.sh"

prefix=cyclorama$$
hosts=(master left centre right)
switch=(ip netns exec "$prefix-switch")

clear_all() {
    clear_stage "$1"
    for host in switch "${hosts[@]}"; do ip netns delete "$prefix-$host" 2>/dev/null || true; done
}
trap 'clear_all $?' EXIT

ip netns add "$prefix-switch"
"${switch[@]}" ip link add room up type bridge
for i in "${!hosts[@]}"; do
    host=${hosts[i]}
    ip netns add "$prefix-$host"
    "${switch[@]}" ip link add name "to-$host" up master room type veth peer name cable netns "$prefix-$host"
    ip -n "$prefix-$host" address add "192.0.2.$((i + 1))/24" dev cable
    ip -n "$prefix-$host" link set cable up
done

# The traces all have this computer's clock, so they can be compared.
begin_case() {
    rm -f ./*.log ./*.csv
    start master ip netns exec "$prefix-master" "$bin/cyclorama" run show.yaml --rig rig.yaml \
        --listen tcp://192.0.2.1:9400
    for host in "${hosts[@]:1}"; do
        start "$host" ip netns exec "$prefix-$host" "$bin/cyclorama-slave" --master tcp://192.0.2.1:9400 \
            --channel "$host" --headless --trace "$host.csv"
    done
    for _ in {1..100}; do
        sleep 0.1
        if [ "$(grep -c 'is in lock' master.log)" -ge 3 ]; then return; fi
    done
    echo "The slaves did not lock." >&2
    exit 1
}

end_case() {
    for host in "${hosts[@]}"; do stop "$host"; done
}

longest_pause_ms() {
    awk -F, 'NR > 2 && $3 - last > most { most = $3 - last } { last = $3 } END { printf "%.0f", most / 1e6 }' left.csv
}

median_skew_us() {
    awk -F, 'FNR == 1 { next } NR == FNR { left[$1] = $3; next }
        $1 in left { printf "%.0f\n", ($3 > left[$1] ? $3 - left[$1] : left[$1] - $3) / 1e3 }' left.csv centre.csv |
        sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# outage WHAT SPOIL MEND
outage() {
    begin_case
    $2
    sleep 4
    local rows mended_ns
    rows=$(wc -l <centre.csv)
    mended_ns=$(tail -n 1 left.csv | cut -d, -f3)
    $3
    sleep 2
    end_case
    judge "$1: the others' pause, ms" "$(longest_pause_ms)" 250
    judge "$1: drops, less the one that names centre" \
        $(($(grep -c dropped master.log) - $(grep -c -m 1 'centre dropped' master.log))) 0
    judge "$1: back in lock, ms" "$(awk -F, -v row=$((rows + 1)) -v from="$mended_ns" \
        'NR == row { printf "%.0f", ($3 - from) / 1e6 }' centre.csv)" 1000
}

pull_cable() { "${switch[@]}" ip link set to-centre down; }
plug_cable() { "${switch[@]}" ip link set to-centre up; }
keep_packets() { "${switch[@]}" nft delete table bridge spoil; }
# lose_packets [PERCENT]
lose_packets() {
    "${switch[@]}" nft -f - <<END
table bridge spoil {
    chain passing {
        type filter hook forward priority 0
        iifname "to-centre" numgen random mod 100 <= $((${1:-100} - 1)) drop
        oifname "to-centre" numgen random mod 100 <= $((${1:-100} - 1)) drop
    }
}
END
}

# The kernel's netem is not everywhere, so the cable goes through two taps and VDE's wirefilter.
delay_cable() {
    "${switch[@]}" ip link add detour up type bridge
    for tap in near far; do "${switch[@]}" ip tuntap add "$tap" mode tap; done
    "${switch[@]}" ip link set to-centre master detour
    "${switch[@]}" ip link set near up master detour
    "${switch[@]}" ip link set far up master room
    mkfifo never
    exec 3<>never # both programs stop at the end of their input
    start hub "${switch[@]}" sh -c "exec vde_switch --hub --tap near --sock '$folder/hub' <never"
    sleep 0.5
    start filter "${switch[@]}" sh -c "exec wirefilter -v '$folder/hub:tap://far' -d $1 <never"
    sleep 0.5
}

outage "cable pulled" pull_cable plug_cable
outage "black hole" lose_packets keep_packets

begin_case
lose_packets 1
sleep 10
keep_packets
end_case
judge "1% loss: longest pause, ms" "$(longest_pause_ms)" 250
judge "1% loss: median skew, us" "$(median_skew_us)" 200

delay_cable 20+5
begin_case
sleep 10
end_case
judge "20 ms delay, 5 ms jitter: frames a second, if the delay is real" $(($(wc -l <left.csv) / 10)) 33
judge "20 ms delay, 5 ms jitter: drops" "$(grep -c dropped master.log)" 0
judge "20 ms delay, 5 ms jitter: median skew, us" "$(median_skew_us)" 2000
((failures == 0))
