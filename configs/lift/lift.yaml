# A synthetic salvage: two floating sheerlegs raise a ferry from 45 m. It depicts no real operation.
# `make demo-files` writes the models and the table.
sky: {sun_azimuth: 60, sun_elevation: 45}
sea: {level: 0, clarity: 8, steepness: 0.6}
seabed: {level: -45}

bodies:
  - name: wreck
    model: ../../build/demo/ferry.glb
    <<: &z-up {up: z, forward: x}
    pivot: [0, 0, 10]
    motion: {file: &table ../../build/demo/lift.csv, time: time, position: [~, ~, z], attitude: [roll, pitch, ~], order: zyx}
  - name: fore barge
    <<: &barge {model: ../../build/demo/barge.glb, up: z, forward: x, pivot: [0, 0, 3], attitude: [0, 0, -90]}
    position: [30, 64, 0]
    motion: {file: *table, time: time, attitude: [~, trim1, ~]}
  - name: aft barge
    <<: *barge
    position: [-36, 64, 0]
    motion: {file: *table, time: time, attitude: [~, trim2, ~]}
  - {name: fore crane, parent: fore barge, model: ../../build/demo/crane.glb, <<: *z-up, position: [30, 0, 5]}
  - {name: aft crane, parent: aft barge, model: ../../build/demo/crane.glb, <<: *z-up, position: [30, 0, 5]}

wires:
  - {from: {body: wreck, at: [38, 9.8, 8]}, to: {body: fore crane, at: [32, 6, 37]}, tension: {column: T1}, diameter: 0.4}
  - {from: {body: wreck, at: [20, 11.5, 8]}, to: {body: fore crane, at: [32, -6, 37]}, tension: {column: T2}, diameter: 0.4}
  - {from: {body: wreck, at: [-26, 11.5, 8]}, to: {body: aft crane, at: [32, 6, 37]}, tension: {column: T4}, diameter: 0.4}
  - {from: {body: wreck, at: [-46, 11.5, 8]}, to: {body: aft crane, at: [32, -6, 37]}, tension: {column: T3}, diameter: 0.4}
  # The stays have no tension in the table, so they keep their own colour.
  - {from: {body: fore barge, at: [-8, 4, 30]}, to: {body: fore crane, at: [32, 4, 38]}, colour: "#30343a"}
  - {from: {body: fore barge, at: [-8, -4, 30]}, to: {body: fore crane, at: [32, -4, 38]}, colour: "#30343a"}
  - {from: {body: aft barge, at: [-8, 4, 30]}, to: {body: aft crane, at: [32, 4, 38]}, colour: "#30343a"}
  - {from: {body: aft barge, at: [-8, -4, 30]}, to: {body: aft crane, at: [32, -4, 38]}, colour: "#30343a"}

hud:
  title: Synthetic lift
  readings: [time, {quantity: height, decimals: 1}, heel, trim, {column: T1, label: Fore wire, chart: true}]

events:
  - {name: breakout, time: 14, caption: The stern breaks out of the mud}
  - {name: clear, when: height, above: -30, caption: Clear of the seabed}
  - {name: surface, when: height, above: -11.5, caption: "Her side breaks the surface, and the load rises"}

cameras:
  - {name: film, cuts: [{time: 0, camera: surface}, {time: 10, camera: diver}, {time: 80, camera: surface}]}
  - {name: surface, position: [70, -75, 26], attitude: [0, 0, 124]}
  - name: diver
    watch: wreck
    path: [{time: 0, position: [55, -78, -17]}, {time: 80, position: [-35, -85, -10]}]
  - {name: astern, position: [-112, -28, -14], attitude: [0, 0, 18]}
