package menu

// Price is what a cup costs at the café.
func Price() int {
	return 3
}
