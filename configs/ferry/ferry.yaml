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

cameras:
  - {name: alongside, follow: ferry, turn: true, position: [22, -68, 17]}
  - {name: orbit, orbit: ferry, position: [70, -70, 20], period: -110}
  - {name: astern, follow: ferry, turn: true, position: [-112, -14, 14]}
  - {name: sun deck, aboard: ferry, position: [-5.5, -3, 15], attitude: [0, 0, 180]}
  - {name: lookout, watch: ferry, position: [330, -20, 22]}
  - {name: fixed, position: [400, 20, 26], attitude: [0, 0, 140]}
