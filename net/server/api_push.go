package server

import "github.com/moonhall/moonhall/engine/store"

func (s *Server) pushKey(*request) (any, error) { return object{"key": s.front.PushKey()}, nil }

// subscribe takes a browser's PushSubscription as it turns itself into JSON.
func (s *Server) subscribe(r *request) (any, error) {
	var body struct {
		Endpoint string `json:"endpoint"`
		Keys     struct {
			P256dh string `json:"p256dh"`
			Auth   string `json:"auth"`
		} `json:"keys"`
		ExpirationTime *float64 `json:"expirationTime"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if err := s.limits.messages.take(r.caller.ID); err != nil {
		return nil, err
	}
	host := s.hostOf(r.Request)
	return nil, s.front.Subscribe(r.caller, store.Subscription{
		Endpoint: body.Endpoint, P256dh: body.Keys.P256dh, Auth: body.Keys.Auth, Site: "https://" + host[:min(len(host), 260)],
	})
}

func (s *Server) unsubscribe(r *request) (any, error) {
	if err := s.limits.messages.take(r.caller.ID); err != nil {
		return nil, err
	}
	return nil, s.front.Unsubscribe(r.caller)
}
