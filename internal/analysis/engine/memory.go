package engine

// Size counts the things that the engine remembers. While it has not grown, [Engine.KeepOnly] has nothing new to drop.
func (e *Engine) Size() int { return e.files.Len() + e.repos.Len() }

// KeepOnly forgets, and stops watching, all that is not used while work runs. It is for a process that lives long:
// work checks the documents that still matter, which takes no second read of any file. Other checks may run meanwhile,
// but no other KeepOnly.
func (e *Engine) KeepOnly(work func()) {
	e.files.Age()
	e.repos.Age()
	e.requirements.age()
	work()
	e.requirements.sweep()
	e.repos.Sweep()
	e.files.Sweep()
}
