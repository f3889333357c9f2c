//! Reads a game's own WAV and Ogg Vorbis files.

use std::error::Error;
use std::io::Cursor;

use super::mixer::Clip;
use crate::model::limits;

const MOST_SAMPLES: usize = limits::SOUND_SECONDS * 48_000 * 2;

/// Interleaved samples, their channels and their rate.
type Decoded = Result<(Vec<f32>, usize, u32), Box<dyn Error>>;

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    let decoded = if bytes.starts_with(b"OggS") { ogg(bytes) } else { wav(bytes) };
    let (samples, channels, rate) = decoded.map_err(|error| format!("the sound {name} can't be read: {error}"))?;
    if channels == 0 || rate == 0 || samples.len() > MOST_SAMPLES.min(limits::SOUND_SECONDS * rate as usize * channels)
    {
        return Err(format!(
            "the sound {name} has no channels, or is longer than the limit of {} seconds",
            limits::SOUND_SECONDS
        ));
    }
    Ok(Clip { frames: samples.chunks_exact(channels).map(|frame| [frame[0], frame[1 % channels]]).collect(), rate })
}

fn wav(bytes: &[u8]) -> Decoded {
    let mut reader = hound::WavReader::new(bytes)?;
    let spec = reader.spec();
    let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let tame = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader.samples().map(|sample| sample.map(tame)).collect(),
        hound::SampleFormat::Int => {
            reader.samples::<i32>().map(|sample| sample.map(|whole| whole as f32 / full_scale)).collect()
        }
    };
    Ok((samples?, spec.channels.into(), spec.sample_rate))
}

fn ogg(bytes: &[u8]) -> Decoded {
    let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))?;
    let mut samples = Vec::new();
    while samples.len() <= MOST_SAMPLES
        && let Some(packet) = reader.read_dec_packet_itl()?
    {
        samples.extend(packet.into_iter().map(|whole| f32::from(whole) / 32768.0));
    }
    Ok((samples, reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mono_wav_plays_on_both_sides_at_its_own_rate() {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 22_050,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        [16384i16, -8192].into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        let clip = decode("beep.wav", file.get_ref()).unwrap();
        assert_eq!((&clip.frames[..], clip.rate), (&[[0.5, 0.5], [-0.25, -0.25]][..], 22_050));
    }

    #[test]
    fn an_ogg_has_its_tone() {
        // A quarter of a second at 440 Hz, made with `sox -n -r 8000 -c 1 tone.ogg synth 0.25 sine 440`.
        let clip = decode("tone.ogg", include_bytes!("../../../tests/samples/tone.ogg")).unwrap();
        let rises = clip.frames[..2000].windows(2).filter(|pair| pair[0][1] < 0.0 && pair[1][1] >= 0.0).count();
        assert_eq!(clip.rate, 8000);
        assert!((108..=111).contains(&rises), "{rises}");
    }

    #[test]
    fn a_damaged_sound_gets_a_message_with_its_name() {
        for bytes in [&b"RIFF\x04\0\0\0WAVE"[..], b"OggS\0\0\0"] {
            assert!(decode("noise.wav", bytes).unwrap_err().starts_with("the sound noise.wav can't be read"));
        }
    }
}
