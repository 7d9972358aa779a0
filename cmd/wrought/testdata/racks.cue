// The fleet of docs/racks.svg.
import "list"

let height = {compute: 1, storage: 4, gpu: 4, sled: 2}

// Each run is a pool, a model, the lowest unit and how many stand on each other.
let racks = {
	a1: [["storage", "storage", 1, 2], ["workers", "compute", 10, 10], ["control", "compute", 23, 1]]
	a2: [["storage", "storage", 1, 2], ["workers", "compute", 10, 7], ["control", "compute", 23, 1]]
	a3: [["storage", "storage", 1, 1], ["workers", "compute", 10, 12], ["control", "compute", 23, 1]]
	b1: [["training", "gpu", 1, 4]]
	b2: [["training", "gpu", 1, 2], ["ci", "sled", 13, 3]]
}

values: {
	models: {for name, units in height {(name): "height": units}}
	pools: {control: {}, workers: {}, storage: {}, training: {}, ci: {}}
	for Rack, runs in racks for run in runs for i in list.Range(0, run[3], 1)
	for Slot in [if run[1] == "sled" {["a", "b", "c", "d"]}, [""]][0] {
		let Unit = run[2] + i*height[run[1]]
		let name = "\(Rack)-u\(Unit)\(Slot)"
		machines: (name): {
			pool:  run[0]
			model: run[1]
			attributes: location: {site: "ams1", rack: Rack, unit: Unit, if Slot != "" {slot: Slot}}
			instance: id: name
			if name == "a2-u13" {outOfService: "failed DIMM"}
		}
	}
}
