package vm

// SliceInstructions is how much Lua runs between two calls of Config.Yield: a
// millisecond or two.
const SliceInstructions = 50_000

// Allow sets how many more instructions the step may run.
func (s *Sandbox) Allow(instructions int) {
	s.budget = min(instructions, SliceInstructions)
	if s.config.Profile != nil {
		s.budget = min(s.budget, s.config.Profile.nextSample())
	}
	s.reserve = instructions - s.budget
}

// Left is how many more instructions the step may run.
func (s *Sandbox) Left() int { return s.budget + s.reserve }

// outOfInstructions begins the next slice, if the step has one.
func (s *Sandbox) outOfInstructions() {
	if s.Left() < 0 {
		panic(s.tooLong())
	}
	if s.config.Profile != nil {
		s.config.Profile.sample(s.innermost(s.current), -s.budget)
	}
	s.Allow(s.Left())
	if !s.yield() {
		s.Abort(nil)
	}
}

func (s *Sandbox) tooLong() *failure {
	return s.overLimit("step-instructions", s.config.Limits.StepInstructions, "the rules ran too long without waiting")
}

func (s *Sandbox) yield() bool { return s.config.Yield == nil || s.config.Yield() }
