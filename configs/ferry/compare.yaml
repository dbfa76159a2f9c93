# The synthetic capsize of ferry.yaml, with the same turn as a ghost in which the lashings hold.
sky: {sun_azimuth: 55, sun_elevation: 32}
sea: {level: 0}

bodies:
  - name: cargo loose
    <<: &ferry {model: ../../build/demo/ferry.glb, up: z, forward: x, pivot: [0, 0, 10]}
    motion:
      file: ../../build/demo/capsize.csv
      <<: &columns {time: time, position: [x, y, z], attitude: [roll, pitch, yaw], angles: degrees, order: zyx}
    label: {text: Cargo loose, at: [2, 0, 32]}
    trail: {at: [31, 0, 35], colour: "#ffb02e"}
  - name: cargo lashed
    <<: *ferry
    motion: {file: ../../build/demo/lashed.csv, <<: *columns}
    position: [-30, 50, 0] # moves the whole run aside
    colour: "#9fe3ff"
    opacity: 0.4
    label: {text: Cargo lashed, at: [2, 0, 32]}
    trail: {at: [31, 0, 35], colour: "#9fe3ff"}

hud:
  - {title: Cargo loose (synthetic), body: cargo loose, readings: &rows [time, {quantity: heel, chart: true}, speed]}
  - {title: Cargo lashed (synthetic), body: cargo lashed, readings: *rows}

cameras:
  - {name: astern, follow: cargo loose, turn: true, position: [-142, -5, 32]}
  - {name: alongside, follow: cargo loose, turn: true, position: [10, -90, 36]}
