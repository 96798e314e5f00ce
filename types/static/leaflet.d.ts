// The build puts Leaflet here: see xtask/src/leaflet.rs.
export * from "leaflet";
