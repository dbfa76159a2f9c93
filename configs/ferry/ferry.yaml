# A synthetic ro-ro ferry turns hard, her lorries break loose, and she capsizes. It depicts no real ship or
# accident. `make demo-files` writes the models and tables.
sky: {sun_azimuth: 55, sun_elevation: 32, visibility: 35000}
sea: {level: 0}

bodies:
  - name: ferry
    model: ../../build/demo/ferry.glb
    up: z
    forward: x
    pivot: [0, 0, 10]
    motion:
      file: ../../build/demo/capsize.csv
      time: time
      position: [x, y, z]
      attitude: [roll, pitch, yaw]
      angles: degrees
      order: zyx
  - name: forward lorries
    parent: ferry
    model: ../../build/demo/lorries-1.glb
    up: z
    forward: x
    motion: {file: ../../build/demo/lorries.csv, time: time, position: [x1, y1, z1], attitude: [~, ~, yaw1], angles: degrees}
  - name: middle lorries
    parent: ferry
    model: ../../build/demo/lorries-2.glb
    up: z
    forward: x
    motion: {file: ../../build/demo/lorries.csv, time: time, position: [x2, y2, z2], attitude: [~, ~, yaw2], angles: degrees}
  - name: aft lorries
    parent: ferry
    model: ../../build/demo/lorries-3.glb
    up: z
    forward: x
    motion: {file: ../../build/demo/lorries.csv, time: time, position: [x3, y3, z3], attitude: [~, ~, yaw3], angles: degrees}

hud:
  - title: "Synthetic: not a real accident"
    readings: [time, {quantity: heel, chart: true}, trim, heading, speed, {column: floodwater, label: Floodwater, decimals: 0}]

events:
  - {name: turn, time: 8, caption: Hard to port at 18 knots}
  - {name: shift, time: 26, caption: The lorries break loose and slide to starboard}
  - {name: flooding, when: {column: floodwater}, above: 10, caption: Water enters through the side openings}
  - {name: beam ends, when: heel, passes: 90, caption: On her beam ends}
  - {name: capsized, when: heel, passes: 170, caption: Keel up}

cameras:
  - name: tour
    follow: ferry
    turn: true
    path:
      - {time: 0, position: [52, -62, 12]}
      - {event: shift, position: [-12, -68, 19]}
      - {time: 52, position: [16, -68, 16]}
      - {event: beam ends, position: [-14, -78, 15]}
      - {time: 110, position: [-84, -52, 20]}
  - {name: alongside, follow: ferry, turn: true, position: [10, -68, 17]}
  - {name: orbit, orbit: ferry, position: [70, -70, 20], period: -110}
  - {name: astern, follow: ferry, turn: true, position: [-112, -14, 14]}
  - {name: sun deck, aboard: ferry, position: [-11, -3, 14], attitude: [0, 0, 180]}
  - {name: lookout, watch: ferry, position: [330, -20, 22]}
  - {name: fixed, position: [400, 60, 24], attitude: [0, 0, 160]}
  - name: film
    cuts:
      - {time: 0, camera: alongside}
      - {time: 22, camera: sun deck}
      - {time: 35, camera: astern}
      - {time: 55, camera: tour}
