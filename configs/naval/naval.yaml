# A synthetic naval exercise: a task group crosses a shipping lane, and is raided. It depicts no real one.
# `make demo-files` writes the table.
sky: {visibility: 80000, sun_azimuth: 130, sun_elevation: 38}
sea: {wavelength: 40}

exercises:
  - file: ../../build/demo/naval.csv
    roll: roll
    trail: 150
    labels: 14
    looks:
      - {side: [blue, red], label: true}
      - {side: blue, type: [carrier, frigate, destroyer, tanker], colour: "#7fb2e6"}

hud:
  title: Synthetic exercise
  body: Carrier
  readings: [time, heading, speed]

events:
  - {name: raid, time: 120, caption: Two raiders come in from the north}
  - {name: turn, time: 240, caption: The group turns into the wind}
  - {name: dive, time: 280, caption: The submarine dives}

cameras:
  - name: film
    cuts: [{time: 0, camera: escort}, {time: 90, camera: plot}, {time: 200, camera: raider}, {time: 240, camera: group}]
  - {name: escort, follow: Frigate 1, position: [-70, -190, 55]}
  - {name: group, follow: Carrier, position: [-300, -950, 190]}
  - {name: plot, position: [2500, -6500, 2700], attitude: [0, 0, 90]}
  - {name: raider, follow: Raider 1, turn: true, position: [-42, -14, 10]}
