# One digging cycle of excavator.yaml, from a table, so that it needs no driver.
# `make demo-files` writes the models and the table.
sky: {sun_azimuth: -130, sun_elevation: 52, visibility: 6000}
ground:
  heights: ../../build/demo/site-heights.png
  photo: ../../build/demo/site-photo.jpg
  size: [64, 64]
  range: [-2, 3.1]
  colour: "#789350"

bodies:
  - name: digger
    model: ../../build/demo/excavator.urdf
    up: z
    motion:
      file: ../../build/demo/excavator.csv
      time: time
      angles: degrees
      joints: {swing: swing, boom: boom, stick: stick, bucket: bucket}
  - {name: buildings, model: ../../build/demo/site-buildings.glb, up: z}
  - name: keep out
    zone: {box: [6, 3.5, 2]}
    position: [2.4, 7.4, 0]
    attitude: [0, 0, 58]
    state:
      column: safety
      looks:
        0: {colour: "#20d060", opacity: 0.1}
        1: "#ffb000"
        2: {colour: "#ff2010", opacity: 0.4}

hud:
  title: Synthetic excavator
  azimuth: 62
  elevation: -18
  readings: [{quantity: height, body: digger/teeth, label: Teeth, decimals: 2}, {column: swing, label: Swing, unit: °, decimals: 0}]

cameras:
  - {name: cab, aboard: digger/seat, position: [0.15, 0.06, 0.85]}
  - {name: site, position: [9, -9.5, 4.2], attitude: [0, 0, 122]}
  - {name: stick, aboard: digger/stick, position: [0.3, 0.7, -0.5], attitude: [0, 8, 0]}
