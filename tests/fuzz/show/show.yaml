background: "#102030"
sea: {level: 0.5}
bodies:
  - &a {name: a, model: /, up: z, motion: {file: /, time: 1, attitude: [a, ~, 0], missing: [NaN]}}
  - {<<: *a, name: b, parent: a, position: [1, 2, 3], unlit: true}
cameras: [{name: c, orbit: a, period: 3}]
