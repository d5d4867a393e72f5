package textio

// Unmarked watches the bytes of a file for what [Decode] cannot read: letters past
// U+00FF in UTF-16 that has no byte-order mark. It has no say in how a file is
// decoded, and only lets a message name the cause.
type Unmarked struct {
	size int
	// Among the even bytes and among the odd: the first is zero; one is not zero.
	opensZero, filled [2]bool
}

// Watch takes the next bytes of the file.
func (u *Unmarked) Watch(data []byte) {
	for _, b := range data {
		if u.size < 2 {
			u.opensZero[u.size] = b == 0
		} else if u.opensZero[0] == u.opensZero[1] {
			return
		}
		u.filled[u.size%2] = u.filled[u.size%2] || b != 0
		u.size++
	}
}

// Misread reports whether the file opens like UTF-16, and goes on to such a letter.
func (u *Unmarked) Misread() bool {
	return u.opensZero[0] != u.opensZero[1] && u.filled[0] && u.filled[1]
}
