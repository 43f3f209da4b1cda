package cluster

func (s *Settings) PoseAsOlderRelease() { s.runtimesBehind = 1 }

// RetryUnplaced has the hall's holder look for owners at once, as it does each beat,
// and returns how many games still have none.
func (n *Node) RetryUnplaced() (games int) {
	m := n.member.Load()
	m.do(func() {
		m.holder.retryUnplaced()
		for _, g := range m.holder.games {
			if g.owner == nil {
				games++
			}
		}
	})
	return games
}
