// What a swarm's site tells each of its shaders.
uniform vec4 gloom : source_color = vec4(0.15, 0.05, 0.3, 1.0);
uniform vec4 witchlight : source_color = vec4(1.0, 0.42, 0.84, 1.0);

group_uniforms driven;
uniform float radius = 6.0;
// Falls to 0 once it is destroyed.
uniform float presence = 1.0;
// Rises to 1 when someone enters.
uniform float stirred;
// The share of the time for joining that has passed.
uniform float closed;
uniform float sealed;
