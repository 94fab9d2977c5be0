import java.io.File;
import java.io.IOException;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** usage: java Verdicts.java SCHEMA FOLDER. Prints a line for each error: the file's name, a tab and the message. */
public class Verdicts {
    static void print(File file, Exception error) {
        System.out.println(file.getName() + "\t" + String.valueOf(error.getMessage()).replaceAll("\\s", " "));
    }

    public static void main(String[] args) throws Exception {
        Validator validator = SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI).newSchema(new File(args[0])).newValidator();
        for (File file : new File(args[1]).listFiles()) {
            validator.setErrorHandler(new DefaultHandler() {
                @Override
                public void error(SAXParseException error) {
                    print(file, error);
                }
            });
            try {
                validator.validate(new StreamSource(file));
            } catch (SAXException | IOException error) {
                print(file, error);
            }
        }
    }
}
