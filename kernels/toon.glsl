//! summary  Lights the image in flat bands, from a light map or a normal map.
//! example  -p toon light=samples/maps/slime-light.png ramp=#777@0.55,#fff@0.6 kick-color=#468
//! keeps    alpha
//! param    image light? "Holds the key light in red, the fill light in green and the kick light in blue."
//! param    image normals? "In place of `light`: a normal map, green up. Its fill light comes from the other side, and its kick light is a rim."
//! param    vector direction = -1,1,1 "With `normals`, towards the key light: x right, y up, z out of the picture."
//! param    gradient ramp = #000@0.5,#fff@0.5 "Its red turns key light into brightness."
//! param    color key-color = #fff "Multiplies the lit colour."
//! param    color shadow-color = #000 "The darkest that the key light leaves a pixel."
//! param    color fill-color = #000 "Multiplies the colour, and is added where the fill light falls."
//! param    gradient fill-ramp = #000@0.5,#fff@0.5 "The ramp of the fill light."
//! param    color kick-color = #000 "Added where the kick light falls."
//! param    gradient kick-ramp = #000@0.5,#fff@0.5 "The ramp of the kick light."
vec3 lights_on(vec3 stored, vec3 direction) {
    vec3 normal = normalize(stored * 2.0 - 1.0 + vec3(0.0, 0.0, 1e-10));
    vec3 key = normalize(direction);
    return vec3(dot(normal, key), dot(normal, vec3(-key.xy, key.z)), 1.0 - normal.z);
}

vec4 apply(vec4 pixel, Params p) {
    vec3 light = p.has_normals ? lights_on(p.normals.rgb, p.direction) : p.light.rgb;
    vec3 key = max(pixel.rgb * gradient_at(p.ramp, light.r).r * p.key_color.rgb, p.shadow_color.rgb);
    vec3 fill = pixel.rgb * gradient_at(p.fill_ramp, light.g).r * p.fill_color.rgb;
    vec3 kick = gradient_at(p.kick_ramp, light.b).r * p.kick_color.rgb;
    return vec4(key + fill + kick, pixel.a);
}
