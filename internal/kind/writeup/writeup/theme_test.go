package writeup_test

import (
	"testing"

	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
)

func TestThemeContrast(t *testing.T) {
	for palette, readable := range map[writeup.Palette]bool{
		{}: true, {Background: "#fffdf7", Accent: "#639"}: true,
		{Background: "#000"}: false, {Nit: "#999999"}: false,
		{Text: "#767676"}: false, // enough on white, but not on the tints
	} {
		if err := (writeup.Theme{Light: palette}).Validate(); (err == nil) != readable {
			t.Errorf("%+v: %v", palette, err)
		}
	}
}
