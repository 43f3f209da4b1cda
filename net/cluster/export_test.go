package cluster

func (s *Settings) PoseAsOlderRelease() { s.runtimesBehind = 1 }
