// Package templates joins the stages that turn values into the machines' objects:
//
//	fleet       values -> Wrought's Hardware
//	tinkerbell  Wrought's Hardware -> Tinkerbell's objects
//
// The wrought command evaluates Machines on slices of a fleet, and package instance
// on a whole one. Package setup has the objects that belong to no machine.
package templates

import (
	"list"

	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/install"
	"wrought.dev/wrought/templates/tinkerbell"
)

// Machines checks and renders a fleet, or any slice of one.
//
// In:  input, as for fleet.Fleet.
// Out: findings and uniqueKeys, as of fleet.Fleet; objects, by the machines' names.
Machines: {
	Input=input: _

	_fleet: fleet.Fleet & {
		input:        Input
		checkPool:    tinkerbell.CheckPool
		checkMachine: tinkerbell.CheckMachine
	}
	_models: install.CheckModels & {settings: _fleet.settings}
	findings: list.Concat([_fleet.findings, _models.findings])
	uniqueKeys: _fleet.uniqueKeys

	if _fleet.settings.output == "wrought" {objects: _fleet.hardware}
	if _fleet.settings.output == "tinkerbell" {
		_mapped: tinkerbell.Map & {hardware: _fleet.hardware}

		// By index, a stage that failed is an error and not an empty fleet.
		objects: list.FlattenN([for i, _ in _fleet.hardware {[_mapped.results[i].objects]}], 2)
	}
}
