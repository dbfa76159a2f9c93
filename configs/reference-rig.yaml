# The room that is used when no rig is named: three projectors on 180° of a sphere.
# Copy this file to describe your own. docs/rigs.md has every key.
screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-24.455, 24.455]}
eye: [0, 0, 1.70]
channels:
  - {name: left,   azimuth: [-90, -30], resolution: [1920, 1080]}
  - {name: centre, azimuth: [-30, 30],  resolution: [1920, 1080]}
  - {name: right,  azimuth: [30, 90],   resolution: [1920, 1080]}
