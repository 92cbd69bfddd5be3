package infer

import (
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
)

const lightsPreamble = `#include <avr/io.h>
#include <util/delay.h>
static const uint8_t glyphs[] = {0x5B, 0x6F, 0x66, 0x07};
static inline void twi(uint8_t how) { TWCR = _BV(TWINT) | _BV(TWEN) | how; _delay_us(150); }
static inline void command(uint8_t value) { twi(_BV(TWSTA)); TWDR = 0xE0; twi(0); TWDR = value; twi(0); twi(_BV(TWSTO)); }
int main(void) {
`

func TestLightsAreFoundByWhatFirmwareDoes(t *testing.T) {
	testenv.Need(t, "avr-gcc")
	for name, test := range map[string]struct {
		body string
		want []string
	}{
		"four digits with common anodes": {`DDRD = 0x7F; DDRB = 0x0F;
			for (;;) for (int i = 0; i < 4; i++) { PORTB = 0; PORTD = ~glyphs[i] & 0x7F; PORTB = 1 << i; _delay_ms(3); }`,
			[]string{`"PD6"], digits = ["PB0", "PB1", "PB2", "PB3"] }` + "\nactive = \"low\"\ndigit_active = \"high\"", `!"led"`}},
		"a matrix is no digits": {`DDRD = 0xFF; DDRB = 0x0F;
			for (;;) for (int i = 0; i < 4; i++) { PORTD = 0; PORTB = 0x0F ^ 1 << i; PORTD = 0x13 << i; _delay_ms(3); }`,
			[]string{"common = ", "!seven-segment"}},
		"lights that are wiped and drawn again are no matrix": {`DDRD = 0xFF; DDRB = 1;
			for (;;) {
				for (int i = 0; i < 8; i++) { PORTD &= ~(1 << i); _delay_us(10); }
				for (int i = 0; i < 8; i++) { PORTD |= 0x81 & 1 << i; _delay_us(10); }
				_delay_us(30);
			}`,
			[]string{"!common = "}},
		"a bar is no digit": {`DDRD = 0xFF; for (;;) for (int i = 0; i < 8; i++) { PORTD = (2 << i) - 1; _delay_ms(130); }`,
			[]string{`"led"`, "!seven-segment"}},
		"charlieplexing": {`for (;;) { DDRB = 3; PORTB = 1; _delay_ms(2); DDRB = 6; PORTB = 2; _delay_ms(2); DDRB = 5; PORTB = 4; _delay_ms(2); }`,
			[]string{`in = ["PB0", "PB1", "PB2"] }` + "\ncharlieplexed = true"}},
		"a backpack": {`TWBR = 72; command(0x21); command(0x81); for (;;) _delay_ms(10);`,
			[]string{`"ht16k33"`, "address = 0x70", "which LEDs it drives is a guess"}},
		"a P10 panel": {`DDRB = 0x2F; DDRD = 0xC0; SPCR = _BV(SPE) | _BV(MSTR);
			for (uint8_t row = 0;; row++) {
				for (uint8_t i = 0; i < 16; i++) { SPDR = ~i; loop_until_bit_is_set(SPSR, SPIF); }
				PORTB = 1; PORTB = 0; PORTD = row << 6; PORTB = 2; _delay_ms(4);
			}`,
			[]string{`latch = "PB0", address = ["PD6", "PD7"], enable = "PB1" }` + "\ncount = 1", "!74hc595"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectText(t, initFirmware(t, "main.c", lightsPreamble+test.body+"}\n"), test.want...)
		})
	}
}

func TestATableOfPairsPlacesCharlieplexedLights(t *testing.T) {
	testenv.Need(t, "avr-gcc", "arduino-builder")
	testenv.OnlyThorough(t)
	text := initFirmware(t, "pairs.ino", `const byte leds[4][2] = {{2, 3}, {3, 2}, {4, 2}, {3, 4}};
		void setup() {}
		void loop() {
			for (auto &led : leds) {
				for (byte side = 0; side < 2; side++) { digitalWrite(led[side], !side); pinMode(led[side], OUTPUT); }
				delay(2);
				for (byte pin : led) pinMode(pin, INPUT);
			}
		}`)
	expectText(t, text, "pairs = [[0, 1], [1, 0], [2, 0], [1, 2]]\ncolumns = 2")
}
