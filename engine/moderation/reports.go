package moderation

import (
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// maxReportLength is in characters.
const maxReportLength = 500

var (
	errOwnReport    = &game.Refusal{Code: game.CodeInvalid, Message: "you cannot report yourself"}
	errNoReason     = &game.Refusal{Code: game.CodeInvalid, Message: "a report needs a reason"}
	errNoSuchReport = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such open report"}
)

// Report puts a complaint in the queue, and returns its id. The reported user is not told.
func (d *Desk) Report(reporterID, userID, reason string) (string, error) {
	switch {
	case reporterID == userID:
		return "", errOwnReport
	case names.Key(reason) == "":
		return "", errNoReason
	}
	reason, err := names.CleanLine("a reason", reason, maxReportLength)
	if err == nil {
		_, err = d.User(userID)
	}
	if err != nil {
		return "", err
	}
	return d.store.Moderation().AddReport(reporterID, userID, reason)
}

// Reports is store.Moderation's.
func (d *Desk) Reports(staff wire.User, closed bool, page store.Page) ([]wire.Report, error) {
	page.Limit = wire.PageSize(page.Limit)
	return d.store.Moderation().Reports(staff, closed, page)
}

// CloseReport takes a report out of the queue, and returns its case.
func (d *Desk) CloseReport(staff wire.User, reportID, reason string) (Case, error) {
	if !isID(reportID) {
		return Case{}, errNoSuchReport
	}
	userID, err := d.store.Moderation().Reported(reportID)
	if err != nil {
		return Case{}, ifMissing(err, errNoSuchReport)
	}
	c, err := d.Open(staff, userID, reason)
	if err != nil {
		return c, err
	}
	return c, ifMissing(d.store.Moderation().CloseReport(c.act(wire.ActCloseReport, ""), reportID), errNoSuchReport)
}
